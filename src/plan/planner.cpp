#include "plan/planner.h"

#include <bit>

namespace lanewise::plan {
namespace {

/// The runs of a sum of n terms. The bound on its error is log2(n) + 8 roundings: one goes to the
/// term itself, and across rows two more to the totals.
Work work_of(const Problem &problem) {
    Work work{KernelSpec::Formula::primitive, problem.compute_type, 8, 8, problem.keeps_bits};
    if (!problem.sums_last_output || problem.compute_type == LW_F64) return work;
    const auto terms =
        uint64_t(product(problem.shape) / element_count(*problem.tensors.back().desc));
    work.run_across = std::clamp(int(std::bit_width(terms)) - 1 + 6, 8, 16);
    return work;
}

Place first_element(const Tensor &tensor) {
    return {tensor.pointer.buffer,
            tensor.pointer.offset + tensor.desc->offset * size_of(tensor.desc->type)};
}

/// Widening f16 would quieten a signalling NaN; widening bf16 only moves its bits.
DataType as_bits(DataType type) { return type == LW_F16 ? LW_BF16 : type; }

} // namespace

Plan make_plan(const Problem &problem, int vector_bytes, const Problem *first_pass) {
    Plan plan;
    Planner planner(plan, vector_bytes);
    if (!first_pass) {
        planner.add(problem);
        return plan;
    }
    TensorDesc dense;
    const Tensor aside = planner.add_aside(*first_pass, dense);
    plan.first_pass_phases = plan.phases.size();
    planner.add(problem);
    planner.copy(aside, first_pass->tensors.back());
    return plan;
}

Tensor Planner::add_aside(Problem problem, TensorDesc &dense) {
    Tensor &output = problem.tensors.back();
    dense = dense_over(shape(*output.desc), output.desc->type, [](int) { return true; });
    output.desc = &dense;
    output.pointer = phases_.allocate(element_count(dense) * size_of(dense.type));
    add(problem);
    return output;
}

void Planner::copy(const Tensor &from, const Tensor &to) {
    if (element_count(*to.desc) == 0) return;
    transfer({shape(*to.desc), {{from.desc}, {to.desc}}}, first_element(from), first_element(to),
             ranges_of(shape(*to.desc)));
    zero_padding(*to.desc, first_element(to));
}

void Planner::add(const Problem &problem) {
    Operands operands;
    for (int k = 0; k < int(problem.tensors.size()); ++k) {
        const Tensor &tensor = problem.tensors[k];
        operands.push_back({first_element(tensor),
                            problem.keeps_bits ? as_bits(tensor.desc->type) : tensor.desc->type,
                            k < problem.input_count ? Role::input : Role::output});
    }
    if (problem.sums_last_output) operands.back().role = Role::sum;

    const bool is_empty = product(problem.shape) == 0;
    const Work work = is_empty ? Work{} : work_of(problem);
    if (!is_empty && add_with_padding(problem, operands, work)) return;
    for (size_t k = problem.input_count; k < operands.size(); ++k) {
        const TensorDesc &desc = *problem.tensors[k].desc;
        if (is_empty && element_count(desc) == 0) continue;
        if (is_empty) fill(zero_literal, desc, operands[k].place, ranges_of(shape(desc)));
        zero_padding(desc, operands[k].place);
    }
    if (!is_empty) add_pieces(problem, operands, work);
}

void Planner::add_pieces(const Problem &problem, const Operands &operands, const Work &work) {
    const Ranges ranges = ranges_of(problem.shape);
    const Pieces pieces(problem, operands, ranges);
    const int sum = find(operands, Role::sum);
    for (int axis = 0; sum >= 0 && pieces.count() > 1 && axis < int(ranges.size()); ++axis)
        if (pieces.splits(axis) && own_axis(problem.tensors[sum], problem.shape, axis) < 0)
            return add_shared_sum(problem, operands, work, axis);
    add_each(pieces, work);
}

void Planner::add_each(const Pieces &pieces, const Work &work) {
    for (int64_t piece = 0; piece < pieces.count(); ++piece) {
        Box box = pieces.box(piece);
        phases_.add(box, work);
    }
}

/// Where pieces share results, each sums into a layer of its own, and the layers are folded.
/// They are stacked along `summed_axis`, on which the output has no extent.
void Planner::add_shared_sum(Problem problem, Operands operands, Work work, int summed_axis) {
    const size_t sum = find(operands, Role::sum);
    const Tensor output = problem.tensors[sum];
    const TensorDesc layer = dense_over(problem.shape, work.compute_type, [&](int axis) {
        return own_axis(output, problem.shape, axis) >= 0;
    });
    problem.tensors[sum] = {&layer};
    const Operand real = std::exchange(operands[sum], {{}, layer.type, Role::sum});
    work.run_across = std::max(work.run_across - 1, 8); // The layer costs one more rounding.

    const Ranges ranges = ranges_of(problem.shape);
    const Pieces pieces(problem, operands, ranges);
    TensorDesc layers = layer;
    layers.dims[summed_axis] = pieces.count();
    layers.strides[summed_axis] = element_count(layer);
    const Operand stack{allocate_zeroed(layers), layer.type};

    for (int64_t piece = 0; piece < pieces.count(); ++piece) {
        Box box = pieces.box(piece);
        box.operands[sum].place.offset +=
            stack.place.offset + piece * element_count(layer) * size_of(layer.type);
        phases_.add(box, work);
    }
    add_pieces({shape(layers), {{&layers}, output}}, {stack, real}, PhaseBuilder::fold_after(work));
}

Place Planner::allocate_zeroed(const TensorDesc &dense) {
    const Place place = phases_.allocate(element_count(dense) * size_of(dense.type));
    fill(zero_literal, dense, place, ranges_of(shape(dense)));
    return place;
}

void Planner::fill(Place literal, const TensorDesc &desc, Place place, const Ranges &ranges) {
    TensorDesc scalar{};
    scalar.type = desc.type;
    transfer({shape(desc), {{&scalar}, {&desc}}}, literal, place, ranges);
}

/// Copies the problem's first tensor to its second, which has the same type.
void Planner::transfer(const Problem &problem, Place from, Place to, const Ranges &ranges) {
    const DataType type = as_bits(problem.tensors[0].desc->type);
    const Operands operands{{from, type}, {to, type, Role::output}};
    add_each(Pieces(problem, operands, ranges), {.compute_type = type == LW_F64 ? LW_F64 : LW_F32});
}

} // namespace lanewise::plan
