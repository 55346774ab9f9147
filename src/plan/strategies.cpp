#include "plan/strategies.h"

#include "core/integers.h"
#include "plan/shaping.h"

#include <utility>

namespace lanewise::plan {
namespace {

constexpr int64_t cache_line = 64;
/// A long row of a map is cut into tasks of this many elements, which start on cache lines.
constexpr int64_t map_task = 256;
constexpr int64_t longest_map_row = 4096;
/// A summed row is cut at this length, for threads to share and to bound the count of its runs.
constexpr int64_t longest_summed_row = 16384;
/// Sums across rows are sliced into tasks of at least this many elements, up to `enough_tasks`.
constexpr int64_t least_slice = 65536;
constexpr int64_t enough_tasks = 256;
/// A compensated sum of n runs is off by up to (n u)^2 of them, which this keeps under u.
constexpr int64_t most_runs = 4096;

/// A length near `longest` that cuts the rows into nearly equal runs of whole lines and blocks.
int64_t even_cut(const Box &box, int64_t longest) {
    const int64_t length = box.row_length();
    return round_up(ceil_div(length, ceil_div(length, longest)),
                    std::max<int64_t>(cache_line, box.row_axes == 2 ? box.axes[0].extent : 0));
}

/// Moves an operand to scratch that is dense over the axes that it `moves_along`. Returns the box
/// that fills it from the real operand, or for a sum the box that folds it into the real one.
template <class Test>
Box stand_in(Box &box, size_t operand, DataType type, PhaseBuilder &builder, Test moves_along) {
    Operand &copy = box.operands[operand];
    const bool is_sum = copy.role == Role::sum;
    const size_t real_side = is_sum ? 1 : 0, copy_side = 1 - real_side;
    Box link;
    link.operands = {copy, copy};
    int64_t bytes = size_of(type);
    for (size_t k = 0; k < box.axes.size(); ++k) {
        if (!moves_along(k)) continue;
        Axis &axis = link.axes.emplace_back();
        axis.extent = box.axes[k].extent;
        axis.strides[real_side] = std::exchange(box.axes[k].strides[operand], bytes);
        axis.strides[copy_side] = bytes;
        bytes *= axis.extent;
    }
    copy.type = type;
    copy.place = builder.allocate(bytes);
    link.operands[copy_side] = copy;
    link.operands[0].role = Role::input;
    link.operands[1].role = is_sum ? Role::sum : Role::output;
    return link;
}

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

Work PhaseBuilder::fold_after(const Work &work) {
    // In f64, partial sums of f32 terms can be added in any order. Those of f64 terms cannot.
    const bool has_headroom = work.compute_type == LW_F32 || work.run_across == 0;
    const int run = has_headroom ? 0 : 2;
    return {KernelSpec::Formula::copy, LW_F64, run, run};
}

Place PhaseBuilder::allocate(int64_t bytes) {
    const Place place{scratch_buffer, plan_.scratch_bytes};
    plan_.scratch_bytes += round_up(bytes, cache_line);
    return place;
}

void PhaseBuilder::add(Box &box, const Work &work) {
    normalise(box);
    // The planner's own copies and folds are too small to repay more kernels or copies.
    const bool is_main = work.formula == KernelSpec::Formula::primitive;
    if (is_main && has_block(box, lanes(work)))
        box.row_axes = 2;
    else if (const auto pattern =
                 is_main ? choose_pattern(box, work.compute_type, lanes(work)) : std::nullopt)
        return add_pattern(box, *pattern, work);
    else
        choose_vector_axis(box, lanes(work));
    add_rows(box, work);
}

void PhaseBuilder::add_pattern(Box &box, const Pattern &pattern, const Work &work) {
    // A stretched input is read in whole vectors, so its last row cannot be ragged.
    const bool stretches = pattern.stretches();
    if (const int64_t count = box.axes[pattern.axes].extent % pattern.repeats;
        stretches && count > 0)
        add_left_over(box, pattern.axes, count, work);

    // The repeat axis becomes the repeats within a row, and then the rows.
    const size_t row_axes = pattern.axes + 1;
    Axis rows = box.axes[pattern.axes];
    const int64_t left_over = rows.extent % pattern.repeats;
    rows.extent = ceil_div(rows.extent, pattern.repeats);
    rows.is_ragged = left_over > 0;
    for (int64_t &stride : rows.strides) stride *= pattern.repeats;
    box.axes[pattern.axes].extent = pattern.repeats;
    box.axes.insert(row_axes, rows);

    const auto &kinds = pattern.kinds;
    Box fold;
    for (size_t operand = 0; operand < box.operands.size(); ++operand) {
        box.operands[operand].is_stretched = kinds[operand] == Pattern::stretched;
        if (kinds[operand] != Pattern::periodic) continue;
        Box link = stand_in(box, operand, work.compute_type, *this, [&](size_t axis) {
            return axis < row_axes || box.axes[axis].strides[operand] != 0;
        });
        if (box.operands[operand].role == Role::sum)
            fold = link;
        else
            add(link, {.compute_type = work.compute_type});
    }

    for (size_t k = 1; k < row_axes; ++k) box.axes[0].extent *= box.axes[k].extent;
    box.last_length = box.axes[0].extent / pattern.repeats * left_over;
    box.axes.erase(1, rows.extent == 1 ? row_axes : row_axes - 1);
    if (stretches) {
        box.axes[0].strides[box.operands.size()] = sizeof(uint32_t);
        box.operands.push_back({lane_table(pattern.repeats, box.axes[0].extent / pattern.repeats),
                                LW_F32, Role::lanes});
        add_phase(box, work);
        return;
    }
    add_rows(box, work);
    add_fold(fold, work);
}

/// Each lane's number, `stretch` times over.
Place PhaseBuilder::lane_table(int64_t lanes, int64_t stretch) {
    const size_t first = plan_.tables.size();
    plan_.tables.resize(first +
                        ceil_div(lanes * stretch * int64_t{sizeof(uint32_t)}, sizeof(TableLine)));
    auto *words = reinterpret_cast<uint32_t *>(&plan_.tables[first]);
    for (uint32_t lane = 0; lane < lanes; ++lane) words = std::fill_n(words, stretch, lane);
    return {table_buffer, int64_t(first * sizeof(TableLine))};
}

/// Takes the last `count` indices of an axis out of the box, and plans them by themselves.
void PhaseBuilder::add_left_over(Box &box, size_t axis, int64_t count, const Work &work) {
    Box rest = box;
    rest.axes[axis].extent = count;
    box.axes[axis].extent -= count;
    for (size_t k = 0; k < box.operands.size(); ++k)
        rest.operands[k].place.offset += box.axes[axis].extent * box.axes[axis].strides[k];
    add(rest, work);
}

/// `fold` has no operands if the work made no partial sums.
void PhaseBuilder::add_fold(Box &fold, const Work &work) {
    if (!fold.operands.empty()) add(fold, fold_after(work));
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

    // A long row that all rows read is taken in strips, each of which stays in the first cache.
    const int64_t length = box.row_length(), strip = accumulator_bytes / size_of(work.compute_type);
    const bool may_cut = box.last_length == 0;
    const bool in_strips = may_cut && shares_a_row && length > 2 * strip;
    const bool in_tasks = may_cut && !in_strips && length > longest_map_row;
    if (in_strips) {
        cut_rows(box, even_cut(box, strip));
        std::swap(box.axes[rows], box.axes[rows + 1]);
    }
    if (in_tasks) cut_rows(box, map_task);
    add_phase(box, work).rows_join = in_tasks;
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
            fold = stand_in(box, sum, work.compute_type, *this,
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
        fold = stand_in(box, sum, work.compute_type, *this,
                        [&](size_t axis) { return axis == last || !is_summed(box.axes[axis]); });
        accumulation.slice_stride = box.axes[last].strides[sum];
        box.axes.erase(last);
    }

    if (box.axes[0].extent > longest) cut_rows(box, even_cut(box, longest));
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
