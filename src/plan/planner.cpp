#include "plan/planner.h"

namespace lanewise::plan {
namespace {

Work work_of(const Problem &problem) {
    Work work = problem.work;
    if (problem.reduced_axes == 0) work.reductions = 0, work.needs_whole_rows = false;
    if (work.reductions == 0 || work.combine != Combine::sum) return work;
    InplaceVector<int64_t, max_rank> row;
    for (int axis = 0; axis < int(problem.shape.size()); ++axis)
        if (problem.reduces(axis)) row.push_back(problem.shape[axis]);
    work.run_along = least_run;
    work.run_across = run_across(product(row), work.compute_type);
    return work;
}

Place first_element(const Tensor &tensor) {
    return {tensor.pointer.buffer,
            tensor.pointer.offset + tensor.desc->offset * size_of(tensor.desc->type)};
}

/// Widening f16 would quieten a signalling NaN; widening bf16 only moves its bits.
DataType as_bits(DataType type) {
    return type == LW_F16 ? LW_BF16 : type == LW_BOOL ? raw_byte : type;
}

/// A reduced axis that the pieces cut, or -1.
int cut_reduced_axis(const Problem &problem, const Pieces &pieces) {
    for (int axis = 0; pieces.count() > 1 && axis < int(problem.shape.size()); ++axis)
        if (problem.reduces(axis) && pieces.splits(axis)) return axis;
    return -1;
}

} // namespace

const Strides no_strides{};

bool extend(Plan &plan, const Problem &problem, int vector_bytes) {
    return Planner(plan, vector_bytes).add(problem);
}

bool Planner::add(const Problem &problem) {
    const Work work = work_of(problem);
    const int count = int(problem.tensors.size());
    const int first_result = count - (work.reductions > 0 ? problem.result_count : 0);
    Operands operands;
    for (int k = 0; k < count; ++k) {
        const Tensor &tensor = problem.tensors[k];
        operands.push_back({first_element(tensor),
                            work.keeps_bits ? as_bits(tensor.desc->type) : tensor.desc->type,
                            k < problem.input_count ? Role::input
                            : k < first_result      ? Role::output
                                                    : Role::result});
    }

    const bool is_empty = product(problem.shape) == 0;
    const auto has_elements = [](const Tensor &tensor) { return element_count(*tensor.desc) > 0; };
    if (is_empty &&
        std::ranges::none_of(std::span(problem.tensors).subspan(problem.input_count), has_elements))
        return true;
    if (work.formula == KernelSpec::Formula::join) return add_join(problem, operands);
    if (problem.column_sum_count > 0) return add_with_column_sums(problem, operands, work);
    if (work.needs_whole_rows && (is_empty || !takes_whole_rows(problem, operands, work)))
        return false;
    if (!is_empty &&
        (add_with_padding(problem, operands, work) || add_with_last_block(problem, operands, work)))
        return true;
    for (int k = problem.input_count; k < count; ++k) {
        const TensorDesc &desc = *problem.tensors[k].desc;
        if (is_empty && element_count(desc) == 0) continue;
        if (is_empty)
            fill(identity_literal(work.combine), desc, operands[k].place, ranges_of(shape(desc)));
        // The first of a tensor's windows sees to all of its padding.
        if (problem.tensors[k].window_start == 0) zero_padding(desc, operands[k].place);
    }
    if (!is_empty) add_pieces(problem, operands, work);
    return true;
}

bool Planner::add_with_column_sums(const Problem &problem, Operands operands, const Work &work) {
    if (product(problem.shape) == 0 || problem.has_blocks()) return false;
    for (Operand &sum : std::span(operands).last(problem.column_sum_count))
        sum.role = Role::column_sum;
    const Ranges ranges = ranges_of(problem.shape);
    Box box = Pieces(problem, operands, ranges).box(0);
    normalise(box);
    return phases_.add_with_column_sums(box, work);
}

bool Planner::takes_whole_rows(const Problem &problem, const Operands &operands, const Work &work) {
    const Ranges ranges = ranges_of(problem.shape);
    const Pieces pieces(problem, operands, ranges);
    for (int64_t piece = 0; piece < pieces.count(); ++piece)
        if (Box box = pieces.box(piece); !phases_.takes_whole_rows(box, work)) return false;
    return cut_reduced_axis(problem, pieces) < 0;
}

void Planner::add_pieces(const Problem &problem, const Operands &operands, const Work &work) {
    const Ranges ranges = ranges_of(problem.shape);
    const Pieces pieces(problem, operands, ranges);
    if (const int axis = cut_reduced_axis(problem, pieces); axis >= 0)
        return add_shared_result(problem, operands, work, axis);
    add_each(pieces, work);
}

void Planner::add_each(const Pieces &pieces, const Work &work) {
    for (int64_t piece = 0; piece < pieces.count(); ++piece) {
        Box box = pieces.box(piece);
        phases_.add(box, work);
    }
}

/// Where pieces share results, each reduces into a layer of its own, and the layers are folded.
/// They are stacked along `reduced_axis`, on which the output has no extent.
void Planner::add_shared_result(Problem problem, Operands operands, Work work, int reduced_axis) {
    const size_t result = find(operands, Role::result);
    const Tensor output = problem.tensors[result];
    const TensorDesc layer = dense_over(problem.shape, work.compute_type, [&](int axis) {
        return own_axis(output, problem.shape, axis) >= 0;
    });
    problem.tensors[result] = {&layer};
    const Operand real = std::exchange(operands[result], {{}, layer.type, Role::result});
    if (work.run_across > least_run) --work.run_across; // The layer costs one more rounding.

    const Ranges ranges = ranges_of(problem.shape);
    const Pieces pieces(problem, operands, ranges);
    TensorDesc layers = layer;
    layers.dims[reduced_axis] = pieces.count();
    layers.strides[reduced_axis] = element_count(layer);
    const Operand stack{allocate_filled(layers, work.combine), layer.type};

    for (int64_t piece = 0; piece < pieces.count(); ++piece) {
        Box box = pieces.box(piece);
        box.operands[result].place.offset +=
            stack.place.offset + piece * element_count(layer) * size_of(layer.type);
        phases_.add(box, work);
    }
    add_pieces({.shape = shape(layers),
                .tensors = {{&layers}, output},
                .reduced_axes = 1U << reduced_axis},
               {stack, real}, PhaseBuilder::fold_after(work));
}

Place Planner::allocate_filled(const TensorDesc &dense, Combine combine) {
    const Place place = phases_.allocate(element_count(dense) * size_of(dense.type));
    fill(identity_literal(combine), dense, place, ranges_of(shape(dense)));
    return place;
}

void Planner::fill(const Operand &literal, const TensorDesc &desc, Place place,
                   const Ranges &ranges) {
    const TensorDesc scalar = dense_over({}, literal.type, [](int) { return true; });
    const Problem problem{shape(desc), {{&scalar}, {&desc}}};
    const Operands operands{literal, {place, desc.type, Role::output}};
    add_each(Pieces(problem, operands, ranges), copy_of(desc.type));
}

/// Copies the problem's first tensor to its second, which has the same type.
void Planner::transfer(const Problem &problem, Place from, Place to, const Ranges &ranges) {
    const DataType type = as_bits(problem.tensors[0].desc->type);
    const Operands operands{{from, type}, {to, type, Role::output}};
    add_each(Pieces(problem, operands, ranges), copy_of(type));
}

} // namespace lanewise::plan
