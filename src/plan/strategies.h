#pragma once

#include "plan/form.h"

#include <bit>
#include <memory>
#include <utility>

namespace lanewise::plan {

struct Pattern;

/// A box that waits for its turn. Planning recurses, and boxes are too large for a small stack.
using NextBox = std::unique_ptr<Box>;

inline constexpr int least_run = 8;

/// The bound on a sum of n terms is log2(n) + 8 roundings: one goes to the term itself, and across
/// rows two more to the totals.
inline int run_across(int64_t terms, DataType compute_type) {
    const int allowed = int(std::bit_width(uint64_t(terms))) - 1 + 6;
    return compute_type == LW_F64 ? least_run : std::clamp(allowed, least_run, 16);
}

inline Work copy_of(DataType type) { return {.compute_type = type == LW_F64 ? LW_F64 : LW_F32}; }

/// Turns boxes into phases: a map, a reduction along rows or one across them. What a strategy
/// leaves over, such as partial results, is one more box.
class PhaseBuilder {
public:
    PhaseBuilder(Plan &plan, int vector_bytes) : plan_(plan), vector_bytes_(vector_bytes) {}

    /// Uses `box` up.
    void add(Box &box, const Work &work);
    /// Whether `add` may be given this work, which needs whole rows.
    bool takes_whole_rows(Box &box, const Work &work) const;
    /// For a box whose elements are columns of these widths. False if they are not back to back.
    bool add_join(Box &box, std::span<const int64_t> widths, const Work &work);
    /// For a map whose output lies in runs that padding follows. False unless one kernel writes
    /// both.
    bool add_with_zeros(Box &box, int64_t run, int64_t padding, const Work &work);
    /// False unless the box is a matrix of long contiguous rows.
    bool add_with_column_sums(Box &box, const Work &work);
    Place allocate(int64_t bytes) { return plan_.allocate(bytes); }

    /// How to join the partial results that `work` makes.
    static Work fold_after(const Work &work);

private:
    // strategies.cpp
    void add_rows(Box &box, const Work &work);
    void cut_chunks(Box &box, const Work &work);
    /// Takes the last `count` indices of an axis out of the box, and plans them by themselves.
    void add_left_over(Box &box, size_t axis, int64_t count, const Work &work);
    void add_map(Box &box, const Work &work, bool is_tiled);
    Phase &add_phase(const Box &box, const Work &work);

    // detours.cpp. The last two say whether they saved any of the cycles, and so changed the box.
    NextBox with_copy(Box &box, size_t input);
    bool reorder_inputs(Box &box, double excess);
    bool transpose_in_two_steps(Box &box, const Work &work, double cost);

    // patterns.cpp
    void add_pattern(Box &box, const Pattern &pattern, const Work &work);
    Place lane_table(int64_t lanes, int64_t stretch);

    // reductions.cpp
    NextBox with_partials(Box &box, size_t result, const Work &work);
    Phase &add_reduction_along(Box &box, const Work &work);
    void add_accumulation(Box &box, const Work &work);
    void add_fold(const NextBox &fold, const Work &work);

    /// Moves an operand to scratch that is dense over the axes that it `moves_along`. Returns the
    /// box that fills it from the real operand, or for a result the box that folds it into the real
    /// one.
    template <class Test>
    NextBox stand_in(Box &box, size_t operand, DataType type, Test moves_along);

    Vector vector_for(const Work &work) const;

    Plan &plan_;
    int vector_bytes_;
};

template <class Test>
NextBox PhaseBuilder::stand_in(Box &box, size_t operand, DataType type, Test moves_along) {
    Operand &copy = box.operands[operand];
    const bool is_result = copy.role == Role::result;
    const size_t real_side = is_result ? 1 : 0, copy_side = 1 - real_side;
    NextBox next = std::make_unique_for_overwrite<Box>();
    Box &link = *next;
    link.operands = {copy, copy};
    int64_t bytes = size_of(type);
    for (size_t k = 0; k < box.axes.size(); ++k) {
        if (!moves_along(k)) continue;
        Axis &axis = link.axes.emplace_back();
        axis.extent = box.axes[k].extent;
        axis.is_reduced = is_result && std::exchange(box.axes[k].is_reduced, false);
        axis.strides[real_side] = std::exchange(box.axes[k].strides[operand], bytes);
        axis.strides[copy_side] = bytes;
        bytes *= axis.extent;
    }
    copy.type = type;
    copy.place = allocate(bytes);
    link.operands[copy_side] = copy;
    link.operands[0].role = Role::input;
    link.operands[1].role = is_result ? Role::result : Role::output;
    return next;
}

} // namespace lanewise::plan
