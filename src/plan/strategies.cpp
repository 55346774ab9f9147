#include "plan/strategies.h"

#include "core/integers.h"
#include "plan/shaping.h"

namespace lanewise::plan {
namespace {

/// A long row of a map is cut into tasks of this many elements, which start on cache lines.
constexpr int64_t map_task = 256;
constexpr int64_t longest_map_row = 4096;
/// Strips for the first-level cache are too short for the prefetcher, which starts anew on each.
constexpr int64_t strip_bytes = 32768;

Access access_of(const Box &box, size_t operand) {
    if (box.operands[operand].is_stretched) return Access::stretched;
    const bool moves_by_block = box.row_axes == 2 && box.axes[1].strides[operand] != 0;
    if (box.is_contiguous(operand))
        return box.row_axes == 1 || moves_by_block ? Access::contiguous : Access::repeated;
    if (box.axes[0].strides[operand] != 0) return Access::strided;
    if (moves_by_block) return Access::per_block;
    const bool moves_by_row =
        box.axes.size() > box.row_axes && box.axes[box.row_axes].strides[operand] != 0;
    return moves_by_row || box.operands[operand].role != Role::input ? Access::per_row
                                                                     : Access::scalar;
}

} // namespace

Place PhaseBuilder::allocate(int64_t bytes) {
    const Place place{scratch_buffer, plan_.scratch_bytes};
    plan_.scratch_bytes += round_up(bytes, cache_line);
    return place;
}

void PhaseBuilder::add(Box &box, const Work &work) {
    normalise(box);
    // The planner's own copies and folds are too small to repay more kernels or copies.
    const bool is_main = work.formula == KernelSpec::Formula::primitive;
    if (is_main && box.axes.size() > 1 && add_tiles(box, work)) return;
    if (is_main && has_block(box, lanes(work)))
        box.row_axes = 2;
    else if (const auto pattern =
                 is_main ? choose_pattern(box, work.compute_type, lanes(work)) : std::nullopt)
        return add_pattern(box, *pattern, work);
    else
        choose_vector_axis(box, lanes(work));
    add_rows(box, work);
}

void PhaseBuilder::add_rows(Box &box, const Work &work) {
    const int sum = find(box.operands, Role::sum);
    if (sum < 0) return add_map(box, work);
    const Axis *summed =
        std::ranges::find(box.axes, 0, [sum](const Axis &axis) { return axis.strides[sum]; });
    if (summed == box.axes.end()) {
        box.operands[sum].role = Role::output;
        return add_map(box, work);
    }
    if (summed < box.axes.begin() + box.row_axes) return add_sum_along_rows(box, work);
    add_sum_across_rows(box, work);
}

void PhaseBuilder::add_map(Box &box, const Work &work) {
    const size_t rows = box.row_axes;
    bool shares_a_row = false;
    for (size_t k = 0; box.axes.size() > rows && k < box.operands.size(); ++k)
        if (box.axes[rows - 1].strides[k] != 0 && box.axes[rows].strides[k] == 0)
            shares_a_row = true;

    // A long row that all rows read is taken in strips, each of which stays in cache.
    const int64_t length = box.row_length(), strip = strip_bytes / size_of(work.compute_type);
    const bool may_cut = box.last_length == 0;
    const bool in_strips = may_cut && shares_a_row && length > 2 * strip;
    const bool in_tasks = may_cut && !in_strips && length > longest_map_row;
    if (in_strips) {
        cut_rows_evenly(box, strip);
        std::swap(box.axes[rows], box.axes[rows + 1]);
    }
    if (in_tasks) cut_rows(box, map_task);
    add_phase(box, work).rows_join = in_tasks;
}

Phase &PhaseBuilder::add_phase(const Box &box, const Work &work) {
    // The main phase often stands alone or before one fold, and moving phases is not cheap.
    if (plan_.phases.empty())
        plan_.phases.reserve(work.formula == KernelSpec::Formula::primitive ? 2 : 4);
    Phase &phase = plan_.phases.emplace_back();
    phase.kernel.formula = work.formula;
    phase.kernel.compute_type = uint8_t(work.compute_type);
    if (box.row_axes == 2) phase.kernel.block = uint8_t(box.axes[0].extent / lanes(work));
    for (size_t k = 0; k < box.operands.size(); ++k) {
        const Operand &operand = box.operands[k];
        phase.kernel.operands.push_back({uint8_t(operand.type), access_of(box, k), operand.role});
        phase.places.push_back(operand.place);
    }

    const std::span loops = std::span(box.axes).subspan(box.row_axes);
    phase.row = {box.row_length(), box.axes[0].strides};
    phase.last_length = box.last_length > 0 ? box.last_length : phase.row.extent;
    phase.tasks = 1;
    if (!loops.empty()) phase.rows = loops[0];
    if (loops.size() > 1) phase.outer.assign(loops.begin() + 1, loops.end());
    for (size_t k = 0; k < loops.size(); ++k) {
        if (loops[k].is_ragged) phase.ragged_loop = int(k);
        phase.tasks *= loops[k].extent;
    }
    phase.elements = phase.tasks * phase.row.extent;
    return phase;
}

} // namespace lanewise::plan
