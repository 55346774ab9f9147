#pragma once

#include "plan/pieces.h"
#include "plan/strategies.h"

namespace lanewise::plan {

/// What a problem needs as a whole: its pieces, its outputs' padding, and results that span pieces.
class Planner {
public:
    Planner(Plan &plan, int vector_bytes) : phases_(plan, vector_bytes) {}

    /// See plan::extend.
    bool add(const Problem &problem);

private:
    // planner.cpp
    bool add_with_column_sums(const Problem &problem, Operands operands, const Work &work);
    bool takes_whole_rows(const Problem &problem, const Operands &operands, const Work &work);
    void add_pieces(const Problem &problem, const Operands &operands, const Work &work);
    void add_each(const Pieces &pieces, const Work &work);
    void add_shared_result(Problem problem, Operands operands, Work work, int reduced_axis);
    /// Scratch that is full of the identity; for a sum, of zeros.
    Place allocate_filled(const TensorDesc &dense, Combine combine = Combine::sum);

    void fill(const Operand &literal, const TensorDesc &desc, Place place, const Ranges &ranges);
    void transfer(const Problem &problem, Place from, Place to, const Ranges &ranges);

    // joins.cpp
    bool add_join(const Problem &problem, const Operands &operands);

    // padding.cpp
    bool add_with_padding(const Problem &problem, Operands operands, const Work &work);
    bool add_with_last_block(const Problem &problem, const Operands &operands, const Work &work);
    void zero_padding(const TensorDesc &desc, Place place);

    PhaseBuilder phases_;
};

/// A row-major tensor with the sizes of `shape` on the axes that it `spans`, and 1 on the others.
template <class Test>
TensorDesc dense_over(std::span<const int64_t> shape, DataType type, Test spans) {
    TensorDesc desc{};
    desc.type = type;
    desc.rank = int(shape.size());
    for (int axis = 0; axis < desc.rank; ++axis) desc.dims[axis] = spans(axis) ? shape[axis] : 1;
    set_row_major_strides(desc);
    return desc;
}

} // namespace lanewise::plan
