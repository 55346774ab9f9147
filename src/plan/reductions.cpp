// Reductions along rows and across them. How they are cut never depends on the threads.
#include "core/integers.h"
#include "plan/strategies.h"

namespace lanewise::plan {
namespace {

/// Reductions across rows are sliced into tasks of at least this many elements, up to
/// `enough_tasks`.
constexpr int64_t least_slice = 65536;
constexpr int64_t enough_tasks = 256;
/// A compensated sum of n runs is off by up to (n u)^2 of them, which this keeps under u.
constexpr int64_t most_runs = 4096;
/// Overlapping rows must fit the first-level cache together, unless arithmetic hides the misses.
constexpr int64_t longest_overlapped_row = 8192;
constexpr int64_t least_overlapped_rows = 4;

} // namespace

Work PhaseBuilder::fold_after(const Work &work) {
    const bool is_sum = work.combine == Combine::sum;
    // In f64, partial sums of f32 terms can be added in any order. Those of f64 terms cannot.
    const int run = work.compute_type == LW_F32 || work.run_across == 0 ? 0 : 2;
    return {.compute_type = is_sum ? LW_F64 : work.compute_type,
            .weight = 2,
            .reductions = 1,
            .combine = work.combine,
            .run_along = run,
            .run_across = run};
}

/// `fold` has no operands if the work made no partial results.
void PhaseBuilder::add_fold(Box &fold, const Work &work) {
    if (!fold.operands.empty()) add(fold, fold_after(work));
}

/// Gives a result of its own to whatever the kernel does not reduce, and returns their fold.
Box PhaseBuilder::with_partials(Box &box, size_t result, const Work &work) {
    const int64_t longest = longest_reduced_row(box, box.form);
    if (box.row().is_reduced && box.row().extent > longest) cut_rows_evenly(box, longest);
    return stand_in(box, result, work.compute_type, [&](size_t axis) {
        return !box.axes[axis].is_reduced || !box.form.holds_whole(axis);
    });
}

void PhaseBuilder::add_reduction_along(Box &box, const Work &work) {
    const Vector vector = vector_for(work);
    const int64_t columns = box.form.kind == Form::panel ? 1 : vector.lanes;
    const int64_t ways = box.form.kind == Form::plain ? vector.ways : 1;
    const bool has_runs = box.row().extent > work.run_along * ways * columns;
    Phase &phase = add_phase(box, work);
    phase.kernel.head.step.run = has_runs ? work.run_along : 0;
    const int64_t row_bytes = box.row().extent * box.form.width(box) * size_of(work.compute_type);
    phase.kernel.head.overlaps_rows =
        work.needs_whole_rows && phase.rows.extent >= least_overlapped_rows &&
        row_bytes <= (work.wants_stash ? 4 : 1) * longest_overlapped_row;
    if (work.wants_stash && box.form.kind == Form::plain && row_bytes <= stash_bytes) {
        phase.kernel.operands.push_back(
            {uint8_t(work.compute_type), Access::contiguous, Role::stash});
        phase.places.push_back({});
    }
}

void PhaseBuilder::add_accumulation(Box &box, const Work &work) {
    const size_t result = find(box.operands, Role::result);
    const auto is_reduced = [](const Axis &axis) { return axis.is_reduced; };
    int64_t rows = 1, results = 1;
    for (size_t k = 1; k < box.axes.size(); ++k)
        (is_reduced(box.axes[k]) ? rows : results) *= box.axes[k].extent;
    const int64_t longest = accumulator_bytes / size_of(work.compute_type);
    results *= ceil_div(box.axes[0].extent, longest);

    int64_t slices = std::min(box.elements() / least_slice, enough_tasks) / results;
    if (work.run_across > 0) slices = std::max(slices, ceil_div(rows, most_runs * work.run_across));
    slices = std::clamp<int64_t>(slices, 1, rows);
    Accumulation accumulation{.rows = rows, .slices = slices, .combine = work.combine, .total = {}};
    if (ceil_div(rows, slices) > work.run_across) accumulation.run = work.run_across;

    // Slices are one more axis of the partial results, but not of the phase.
    Box fold;
    if (slices > 1) {
        const size_t last = box.axes.size();
        box.axes.push_back({{slices}, false, true});
        fold = stand_in(box, result, work.compute_type,
                        [&](size_t axis) { return axis == last || !is_reduced(box.axes[axis]); });
        accumulation.slice_stride = box.axes[last].strides[result];
        box.axes.erase(last);
    }

    if (box.axes[0].extent > longest) cut_rows_evenly(box, longest);
    for (Axis *next = box.axes.begin() + 1, *kept = next; next != box.axes.end(); ++next)
        if (is_reduced(*next)) std::rotate(kept++, next, next + 1);
    Phase &phase = add_phase(box, work);
    accumulation.total =
        std::exchange(phase.kernel.operands[result],
                      {uint8_t(work.compute_type), Access::contiguous, Role::result});
    accumulation.total.role = Role::output;
    phase.kernel.head.accumulates = true;
    phase.accumulation = accumulation;
    phase.tasks = results * slices;
    add_fold(fold, work);
}

KernelSpec flush_kernel(const Phase &phase) {
    const uint8_t type = phase.kernel.head.compute_type;
    const KernelSpec::Operand row{type, Access::contiguous};
    return {{KernelSpec::Formula::flush, type}, {row, row, row}};
}

KernelSpec total_kernel(const Phase &phase) {
    KernelSpec spec = flush_kernel(phase);
    const bool is_compensated = phase.accumulation->run > 0;
    spec.head.formula = is_compensated ? KernelSpec::Formula::total : KernelSpec::Formula::copy;
    if (!is_compensated) spec.operands.erase(1, 2);
    spec.operands.push_back(phase.accumulation->total);
    return spec;
}

} // namespace lanewise::plan
