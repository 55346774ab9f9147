#pragma once

#include "plan/box.h"

#include <utility>

namespace lanewise::plan {

struct Pattern;

/// What to compute over a box.
struct Work {
    KernelSpec::Formula formula = KernelSpec::Formula::copy;
    DataType compute_type = LW_F32;
    /// The most steps along a row, and the most rows, that may be added up before a flush.
    /// 0 allows any number.
    int run_along = 0;
    int run_across = 0;
    bool keeps_bits = false;
};

/// Turns boxes into phases: a map, a sum along rows or a sum across them. What a strategy leaves
/// over, such as partial sums, is one more box.
class PhaseBuilder {
public:
    PhaseBuilder(Plan &plan, int vector_bytes) : plan_(plan), vector_bytes_(vector_bytes) {}

    /// Uses `box` up.
    void add(Box &box, const Work &work);
    Place allocate(int64_t bytes);

    /// How to add up the partial sums that `work` makes.
    static Work fold_after(const Work &work);

private:
    // strategies.cpp
    void add_rows(Box &box, const Work &work);
    void add_map(Box &box, const Work &work);
    Phase &add_phase(const Box &box, const Work &work);

    // patterns.cpp
    void add_pattern(Box &box, const Pattern &pattern, const Work &work);
    void add_left_over(Box &box, size_t axis, int64_t count, const Work &work);
    Place lane_table(int64_t lanes, int64_t stretch);

    // tiles.cpp
    /// False, with the box as it was, if tiles do not suit it.
    bool add_tiles(Box &box, const Work &work);

    // sums.cpp
    void add_sum_along_rows(Box &box, const Work &work);
    void add_sum_across_rows(Box &box, const Work &work);
    void add_fold(Box &fold, const Work &work);

    /// Moves an operand to scratch that is dense over the axes that it `moves_along`. Returns the
    /// box that fills it from the real operand, or for a sum the box that folds it into the real
    /// one.
    template <class Test>
    Box stand_in(Box &box, size_t operand, DataType type, Test moves_along);

    int lanes(const Work &work) const { return vector_bytes_ / size_of(work.compute_type); }

    Plan &plan_;
    int vector_bytes_;
};

template <class Test>
Box PhaseBuilder::stand_in(Box &box, size_t operand, DataType type, Test moves_along) {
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
    copy.place = allocate(bytes);
    link.operands[copy_side] = copy;
    link.operands[0].role = Role::input;
    link.operands[1].role = is_sum ? Role::sum : Role::output;
    return link;
}

inline constexpr Place zero_literal{literal_buffer, 0};
inline constexpr Place ones_literal{literal_buffer, sizeof(uint64_t)};

} // namespace lanewise::plan
