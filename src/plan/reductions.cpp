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
/// Shorter rows are faster in registers, and then summed in passes of their own.
constexpr int64_t shortest_summed_row = 96;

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

/// `fold` is null if the work made no partial results.
void PhaseBuilder::add_fold(const NextBox &fold, const Work &work) {
    if (fold) add(*fold, fold_after(work));
}

/// Gives a result of its own to whatever the kernel does not reduce, and returns their fold.
NextBox PhaseBuilder::with_partials(Box &box, size_t result, const Work &work) {
    const int64_t longest = longest_reduced_row(box, box.form);
    if (box.row().is_reduced && box.row().extent > longest) cut_rows_evenly(box, longest);
    return stand_in(box, result, work.compute_type, [&](size_t axis) {
        return !box.axes[axis].is_reduced || !box.form.holds_whole(axis);
    });
}

Phase &PhaseBuilder::add_reduction_along(Box &box, const Work &work) {
    const Vector vector = vector_for(work);
    const int64_t columns = box.form.kind == Form::panel ? 1 : vector.lanes;
    const int64_t ways = box.form.kind == Form::plain ? vector.ways : 1;
    const bool has_runs = box.row().extent > work.run_along * ways * columns;
    Phase &phase = add_phase(box, work);
    phase.kernel.head.step.run = has_runs ? work.run_along : 0;
    const int64_t row_bytes = box.row().extent * box.form.width(box) * size_of(work.compute_type);
    // Panels a stride apart are already more streams than the prefetcher follows.
    phase.kernel.head.overlaps_rows =
        work.needs_whole_rows && box.form.kind != Form::panel &&
        phase.rows.extent >= least_overlapped_rows &&
        row_bytes <= (work.wants_stash ? 4 : 1) * longest_overlapped_row;

    if (!work.wants_stash || box.form.kind == Form::bundle) return phase;

    // Each column of a panel starts a line, since a load waits long for a store that it overlaps.
    const bool is_panel = box.form.kind == Form::panel;
    const int64_t column = box.form.width(box) * size_of(work.compute_type);
    const int64_t stride = is_panel ? round_up(column, cache_line) : column;
    if (box.row().extent * stride > stash_bytes) return phase;
    phase.row.strides[phase.places.size()] = stride;
    phase.kernel.operands.push_back(
        {uint8_t(work.compute_type), is_panel ? Access::panel : Access::contiguous, Role::stash});
    phase.places.push_back({});
    return phase;
}

/// A task is one run of rows, which it adds to partial sums of its own.
bool PhaseBuilder::add_with_column_sums(Box &box, const Work &work) {
    if (box.axes.size() != 2 || !box.row().is_reduced || box.axes[1].is_reduced ||
        box.row().extent < shortest_summed_row || !has_contiguous_rows(box, work) ||
        needs_partials(box, {}) || !box.is_contiguous(find(box.operands, Role::output)))
        return false;
    const Axis rows = box.axes[1];
    const int64_t runs = ceil_div(rows.extent, run_across(rows.extent, work.compute_type)),
                  run = ceil_div(rows.extent, runs);
    Axis &tasks = box.axes.push_back(rows);
    box.axes[1].extent = run;
    tasks.extent = ceil_div(rows.extent, run);
    for (int64_t &stride : tasks.strides) stride *= run;

    std::vector<NextBox> folds;
    for (size_t k = find(box.operands, Role::column_sum); k < box.operands.size(); ++k) {
        Box partial = box;
        partial.operands[k].role = Role::result;
        partial.axes[0].is_reduced = false;
        partial.axes[2].is_reduced = true;
        folds.push_back(
            stand_in(partial, k, work.compute_type, [](size_t axis) { return axis != 1; }));
        box.operands[k] = {partial.operands[k].place, work.compute_type, Role::column_sum};
        for (size_t axis : {0, 2}) box.axes[axis].strides[k] = partial.axes[axis].strides[k];
        Box zeros{.operands = {identity_literal(Combine::sum),
                               {box.operands[k].place, work.compute_type, Role::output}},
                  .axes = {{{box.row().extent * tasks.extent, {0, size_of(work.compute_type)}}}},
                  .form = {}};
        add(zeros, {.compute_type = work.compute_type});
    }

    const auto add_runs = [&](int64_t count, int64_t length) {
        if (count * length == 0) return;
        tasks.extent = count;
        box.axes[1].extent = length;
        Phase &phase = add_reduction_along(box, work);
        phase.tasks = count;
        phase.rows_per_task = length;
        for (size_t k = 0; k < box.operands.size(); ++k)
            box.operands[k].place.offset += count * tasks.strides[k];
    };
    add_runs(rows.extent / run, run);
    add_runs(1, rows.extent % run);
    for (const NextBox &fold : folds) add_fold(fold, work);
    return true;
}

void PhaseBuilder::add_accumulation(Box &box, const Work &work) {
    const size_t result = find(box.operands, Role::result);
    const auto is_reduced = [](const Axis &axis) { return axis.is_reduced; };
    int64_t rows = 1, results = 1;
    for (size_t k = 1; k < box.axes.size(); ++k)
        (is_reduced(box.axes[k]) ? rows : results) *= box.axes[k].extent;
    const bool is_from_memory = box.elements() > second_level_elements;
    const int64_t longest =
        (is_from_memory ? accumulator_bytes : cached_strip_bytes) / size_of(work.compute_type);
    results *= ceil_div(box.axes[0].extent, longest);

    int64_t slices = std::min(box.elements() / least_slice, enough_tasks) / results;
    if (work.run_across > 0) slices = std::max(slices, ceil_div(rows, most_runs * work.run_across));
    slices = std::clamp<int64_t>(slices, 1, rows);
    Accumulation accumulation{.rows = rows, .slices = slices, .combine = work.combine, .total = {}};
    if (ceil_div(rows, slices) > work.run_across) accumulation.run = work.run_across;

    // Slices are one more axis of the partial results, but not of the phase.
    NextBox fold;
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
