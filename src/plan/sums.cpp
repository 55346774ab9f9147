// Sums along rows and across them. How they are cut depends on the shape alone, never on threads.
#include "core/integers.h"
#include "plan/strategies.h"

namespace lanewise::plan {
namespace {

/// A summed row is cut at this length, for threads to share and to bound the count of its runs.
constexpr int64_t longest_summed_row = 16384;
/// Sums across rows are sliced into tasks of at least this many elements, up to `enough_tasks`.
constexpr int64_t least_slice = 65536;
constexpr int64_t enough_tasks = 256;
/// A compensated sum of n runs is off by up to (n u)^2 of them, which this keeps under u.
constexpr int64_t most_runs = 4096;

} // namespace

Work PhaseBuilder::fold_after(const Work &work) {
    // In f64, partial sums of f32 terms can be added in any order. Those of f64 terms cannot.
    const bool has_headroom = work.compute_type == LW_F32 || work.run_across == 0;
    const int run = has_headroom ? 0 : 2;
    return {KernelSpec::Formula::copy, LW_F64, run, run};
}

/// `fold` has no operands if the work made no partial sums.
void PhaseBuilder::add_fold(Box &fold, const Work &work) {
    if (!fold.operands.empty()) add(fold, fold_after(work));
}

void PhaseBuilder::add_sum_along_rows(Box &box, const Work &work) {
    const size_t sum = find(box.operands, Role::sum);
    const auto is_kept = [&](size_t axis) { return box.axes[axis].strides[sum] != 0; };
    // Cuts of a sum by blocks leave each block's result whole.
    const bool is_by_block = is_kept(box.row_axes - 1);
    const bool is_long = box.row_length() > longest_summed_row;
    if (is_long && !is_by_block) cut_rows(box, longest_summed_row);

    // Where several rows share a result, each writes a partial sum.
    Box fold;
    for (size_t axis = box.row_axes; axis < box.axes.size() && fold.operands.empty(); ++axis)
        if (!is_kept(axis))
            fold = stand_in(box, sum, work.compute_type,
                            [&](size_t k) { return k >= box.row_axes || is_kept(k); });
    if (is_long && is_by_block) cut_rows(box, longest_summed_row);

    const int64_t step = box.row_axes == 2 ? box.axes[0].extent : lanes(work);
    const bool has_runs = !is_by_block && box.row_length() > work.run_along * step;
    add_phase(box, work).kernel.run = has_runs ? work.run_along : 0;
    add_fold(fold, work);
}

void PhaseBuilder::add_sum_across_rows(Box &box, const Work &work) {
    const size_t sum = find(box.operands, Role::sum);
    const auto is_summed = [sum](const Axis &axis) { return axis.strides[sum] == 0; };
    int64_t rows = 1, results = 1;
    for (size_t k = 1; k < box.axes.size(); ++k)
        (is_summed(box.axes[k]) ? rows : results) *= box.axes[k].extent;
    const int64_t longest = accumulator_bytes / size_of(work.compute_type);
    results *= ceil_div(box.axes[0].extent, longest);

    int64_t slices = std::min(box.elements() / least_slice, enough_tasks) / results;
    if (work.run_across > 0) slices = std::max(slices, ceil_div(rows, most_runs * work.run_across));
    slices = std::clamp<int64_t>(slices, 1, rows);
    Accumulation accumulation{.rows = rows, .slices = slices, .total = {}};
    if (ceil_div(rows, slices) > work.run_across) accumulation.run = work.run_across;

    // Slices are one more axis of the partial sums, but not of the phase.
    Box fold;
    if (slices > 1) {
        const size_t last = box.axes.size();
        box.axes.push_back({{slices}});
        fold = stand_in(box, sum, work.compute_type,
                        [&](size_t axis) { return axis == last || !is_summed(box.axes[axis]); });
        accumulation.slice_stride = box.axes[last].strides[sum];
        box.axes.erase(last);
    }

    if (box.axes[0].extent > longest) cut_rows_evenly(box, longest);
    for (Axis *next = box.axes.begin() + 1, *kept = next; next != box.axes.end(); ++next)
        if (is_summed(*next)) std::rotate(kept++, next, next + 1);
    Phase &phase = add_phase(box, work);
    accumulation.total = std::exchange(phase.kernel.operands[sum],
                                       {uint8_t(work.compute_type), Access::contiguous, Role::sum});
    accumulation.total.role = Role::output;
    phase.accumulation = accumulation;
    phase.tasks = results * slices;
    add_fold(fold, work);
}

KernelSpec flush_kernel(const Phase &phase) {
    const KernelSpec::Operand row{phase.kernel.compute_type, Access::contiguous};
    return {.formula = KernelSpec::Formula::flush,
            .compute_type = phase.kernel.compute_type,
            .operands = {row, row, row}};
}

KernelSpec total_kernel(const Phase &phase) {
    const KernelSpec::Operand row{phase.kernel.compute_type, Access::contiguous};
    KernelSpec spec{.compute_type = phase.kernel.compute_type, .operands = {row}};
    const bool is_compensated = phase.accumulation->run > 0;
    spec.formula = is_compensated ? KernelSpec::Formula::total : KernelSpec::Formula::copy;
    if (is_compensated) spec.operands = {row, row, row};
    spec.operands.push_back(phase.accumulation->total);
    return spec;
}

} // namespace lanewise::plan
