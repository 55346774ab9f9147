#include "plan/strategies.h"

#include "core/integers.h"
#include "plan/shaping.h"

#include <utility>

namespace lanewise::plan {
namespace {

using Sum = KernelSpec::Sum;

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

/// A length near `longest` that cuts `length` into nearly equal runs of whole cache lines.
int64_t even_cut(int64_t length, int64_t longest) {
    return round_up(ceil_div(length, ceil_div(length, longest)), 64);
}

/// Gives the operand dense strides over the axes that `moves_along`, and returns its bytes.
template <class Test>
int64_t pack(Box &box, size_t operand, Test moves_along) {
    int64_t bytes = size_of(box.operands[operand].type);
    for (size_t k = 0; k < box.axes.size(); ++k) {
        Axis &axis = box.axes[k];
        const bool moves = moves_along(k);
        axis.strides[operand] = moves ? bytes : 0;
        if (moves) bytes *= axis.extent;
    }
    return bytes;
}

/// The box of a copy or a fold between two operands, over the axes along which either moves.
Box transfer(const Box &from, size_t source, const Box &to, size_t destination, Role role) {
    Box box;
    box.operands = {{from.operands[source].place, from.operands[source].type},
                    {to.operands[destination].place, to.operands[destination].type, role}};
    const bool skips_padding =
        from.operands[source].lacks_padding || to.operands[destination].lacks_padding;
    for (size_t k = 0; k < from.axes.size(); ++k) {
        const Axis &axis = from.axes[k];
        const Strides strides{axis.strides[source], to.axes[k].strides[destination]};
        if (strides[0] != 0 || strides[1] != 0)
            box.axes.push_back({{axis.extent - (skips_padding ? axis.padding : 0), strides}});
    }
    return box;
}

Access access_of(const Box &box, size_t operand) {
    if (box.is_contiguous(operand)) return Access::contiguous;
    if (box.axes[0].strides[operand] != 0) return Access::strided;
    const bool is_fixed = box.operands[operand].role == Role::input &&
                          (box.axes.size() == 1 || box.axes[1].strides[operand] == 0);
    return is_fixed ? Access::scalar : Access::per_row;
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
    if (box.axes[0].padding > 0)
        box.operands.push_back({ones_literal, work.compute_type, Role::mask, true});
    // The planner's own copies and folds are too small to repay copies of their own.
    if (work.formula == KernelSpec::Formula::primitive)
        if (const auto pattern = choose_pattern(box, lanes(work)))
            return add_pattern(box, *pattern, work);
    choose_vector_axis(box, lanes(work));
    add_rows(box, work);
}

void PhaseBuilder::add_pattern(Box &box, const Pattern &pattern, const Work &work) {
    // The repeat axis becomes the repeats within a row, and then the rows.
    const size_t row_axes = pattern.axes + 1;
    Axis rows = box.axes[pattern.axes];
    const int64_t available = rows.extent;
    rows.extent = ceil_div(available, pattern.repeats);
    for (int64_t &stride : rows.strides) stride *= pattern.repeats;
    box.axes[pattern.axes].extent = pattern.repeats;
    box.axes.insert(row_axes, rows);

    std::optional<Box> fold;
    for (size_t operand = 0; operand < box.operands.size(); ++operand) {
        if (pattern.kinds[operand] != Pattern::periodic) continue;
        Box link = stand_in(box, operand, row_axes, work.compute_type);
        if (box.operands[operand].role == Role::sum)
            fold = link;
        else
            add(link, {.compute_type = work.compute_type});
    }

    for (size_t k = 1; k < row_axes; ++k) box.axes[0].extent *= box.axes[k].extent;
    box.axes[0].padding = 0;
    box.axes.erase(1, row_axes - 1);
    if (const int64_t left_over = available % pattern.repeats; left_over != 0) {
        box.axes[1].is_ragged = true;
        box.last_length = box.axes[0].extent / pattern.repeats * left_over;
    }
    if (rows.extent == 1) box.axes.erase(1);
    add_rows(box, work);
    if (fold) add(*fold, fold_after(work));
}

/// Replaces an operand by scratch that is dense over the first `row_axes` axes. Returns the box
/// that fills it, or for a sum the box that folds it into the real output.
Box PhaseBuilder::stand_in(Box &box, size_t operand, size_t row_axes, DataType type) {
    const Box real = box;
    Operand &copy = box.operands[operand];
    copy.type = type;
    copy.lacks_padding = false;
    const int64_t bytes = pack(box, operand, [&](size_t axis) {
        return axis < row_axes || real.axes[axis].strides[operand] != 0;
    });
    copy.place = allocate(bytes);
    if (copy.role == Role::sum) return transfer(box, operand, real, operand, Role::sum);

    if (real.operands[operand].lacks_padding && real.axes[0].padding > 0) {
        Box zeros;
        zeros.operands = {{zero_literal, type}, {copy.place, type, Role::output}};
        zeros.axes.push_back({{bytes / size_of(type), {0, size_of(type)}}});
        add(zeros, {.compute_type = type});
    }
    return transfer(real, operand, box, operand, Role::output);
}

void PhaseBuilder::add_rows(Box &box, const Work &work) {
    const int sum = box.find(Role::sum);
    const auto is_summed = [sum](const Axis &axis) { return axis.strides[sum] == 0; };
    if (sum < 0 || std::ranges::none_of(box.axes, is_summed)) return add_map(box, work);
    if (is_summed(box.axes[0])) return add_sum_along_rows(box, work);
    add_sum_across_rows(box, work);
}

void PhaseBuilder::add_map(Box &box, const Work &work) {
    const int64_t length = box.axes[0].extent;
    const auto is_shared_by_rows = [&](size_t operand) {
        return box.axes[0].strides[operand] != 0 && box.axes[1].strides[operand] == 0;
    };
    bool shares_a_row = false;
    for (size_t k = 0; box.axes.size() > 1 && k < box.operands.size(); ++k)
        shares_a_row = shares_a_row || is_shared_by_rows(k);

    // A long row that all rows read is taken in strips, each of which stays in the first cache.
    const int64_t strip = accumulator_bytes / size_of(work.compute_type);
    const bool may_cut = box.last_length == 0;
    const bool in_strips = may_cut && shares_a_row && length > 2 * strip;
    const bool in_tasks = may_cut && !in_strips && length > longest_map_row;
    if (in_strips) {
        cut_rows(box, even_cut(length, strip));
        std::swap(box.axes[1], box.axes[2]);
    }
    if (in_tasks) cut_rows(box, map_task);
    add_phase(box, work, Sum::none).rows_join = in_tasks;
}

void PhaseBuilder::add_sum_along_rows(Box &box, const Work &work) {
    const size_t sum = box.find(Role::sum);
    if (box.axes[0].extent > longest_summed_row) cut_rows(box, longest_summed_row);
    const auto add_kernel = [&] {
        const bool has_runs = box.axes[0].extent > int64_t{work.run_along} * lanes(work);
        add_phase(box, work, Sum::along_row).kernel.run = has_runs ? work.run_along : 0;
    };
    if (std::all_of(box.axes.begin() + 1, box.axes.end(),
                    [&](const Axis &axis) { return axis.strides[sum] != 0; }))
        return add_kernel();

    // Several rows share a result, so each writes a partial sum.
    const Box real = box;
    box.operands[sum].type = work.compute_type;
    box.operands[sum].place = allocate(pack(box, sum, [](size_t axis) { return axis > 0; }));
    add_kernel();
    Box fold = transfer(box, sum, real, sum, Role::sum);
    add(fold, fold_after(work));
}

void PhaseBuilder::add_sum_across_rows(Box &box, const Work &work) {
    const size_t sum = box.find(Role::sum);
    const int64_t elements = box.elements();
    int64_t rows = 1;
    for (const Axis &axis : box.axes)
        if (axis.strides[sum] == 0) rows *= axis.extent;
    const int64_t longest = accumulator_bytes / size_of(work.compute_type);
    const int64_t results =
        elements / rows / box.axes[0].extent * ceil_div(box.axes[0].extent, longest);

    int64_t slices = std::min(elements / least_slice, enough_tasks) / results;
    if (work.run_across > 0) slices = std::max(slices, ceil_div(rows, most_runs * work.run_across));
    slices = std::clamp<int64_t>(slices, 1, rows);
    Accumulation accumulation{.rows = rows, .slices = slices, .total = {}};
    if (ceil_div(rows, slices) > work.run_across) accumulation.run = work.run_across;

    std::optional<Box> fold;
    if (slices > 1) {
        const Box real = box;
        box.operands[sum].type = work.compute_type;
        accumulation.slice_stride =
            round_up(pack(box, sum, [&](size_t axis) { return real.axes[axis].strides[sum] != 0; }),
                     cache_line);
        box.operands[sum].place = allocate(slices * accumulation.slice_stride);
        fold = transfer(box, sum, real, sum, Role::sum);
        fold->axes.push_back({{slices, {accumulation.slice_stride, 0}}});
    }

    if (box.axes[0].extent > longest) cut_rows(box, even_cut(box.axes[0].extent, longest));
    std::stable_partition(box.axes.begin() + 1, box.axes.end(),
                          [&](const Axis &axis) { return axis.strides[sum] == 0; });
    Phase &phase = add_phase(box, work, Sum::across_rows);
    accumulation.total =
        std::exchange(phase.kernel.operands[sum], {uint8_t(work.compute_type), Access::contiguous});
    phase.accumulation = accumulation;
    phase.tasks = phase.tasks / rows * slices;
    if (fold) add(*fold, fold_after(work));
}

Phase &PhaseBuilder::add_phase(const Box &box, const Work &work, Sum sum) {
    Phase &phase = plan_.phases.emplace_back();
    phase.kernel.formula = work.formula;
    phase.kernel.compute_type = uint8_t(work.compute_type);
    phase.kernel.sum = sum;
    phase.kernel.is_masked = box.operands.back().role == Role::mask;
    for (size_t k = 0; k < box.operands.size(); ++k) {
        phase.kernel.operands.push_back({uint8_t(box.operands[k].type), access_of(box, k)});
        phase.places.push_back(box.operands[k].place);
    }

    phase.row = box.axes[0];
    phase.last_length = box.last_length > 0 ? box.last_length : phase.row.extent;
    phase.tasks = 1;
    if (box.axes.size() > 1) phase.rows = box.axes[1];
    if (box.axes.size() > 2) phase.outer.assign(box.axes.begin() + 2, box.axes.end());
    for (size_t k = 1; k < box.axes.size(); ++k) {
        if (box.axes[k].is_ragged) phase.ragged_loop = int(k) - 1;
        phase.tasks *= box.axes[k].extent;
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
    if (is_compensated) spec.operands.push_back(row);
    spec.operands.push_back(phase.accumulation->total);
    return spec;
}

} // namespace lanewise::plan
