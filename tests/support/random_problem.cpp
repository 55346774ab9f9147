#include "support/random_problem.h"

#include "support/operations.h"
#include "support/random_tensors.h"

#include <utility>

namespace lanewise::test {
namespace {

using namespace reference;

std::pair<Prelu, Dims> random_slopes(Random &random, const Dims &dims) {
    const int rank = int(dims.size());
    if (rank == 0 || random.one_in(8))
        return {{LW_PRELU_ALL}, Dims(random.between(0, LW_MAX_RANK), 1)};
    if (random.one_in(2)) {
        const int axis = int(random.one_in(2) ? 1 % rank : random.between(0, rank - 1));
        Dims full(rank, 1);
        full[axis] = dims[axis];
        return {{LW_PRELU_CHANNEL, random.one_in(4) ? axis - rank : axis},
                random.one_in(2) ? full : Dims{dims[axis]}};
    }
    Dims slopes = dims;
    if (random.one_in(3)) {
        if (!random.one_in(3)) slopes[0] = 1;
        return {{LW_PRELU_ELEMENT}, slopes};
    }
    for (int64_t &size : slopes)
        if (random.one_in(2)) size = 1;
    if (random.one_in(2)) slopes.erase(slopes.begin(), slopes.begin() + random.between(0, rank));
    return {{LW_PRELU_BROADCAST}, slopes};
}

/// Two shapes that broadcast to `dims`. Either, both or neither is the smaller.
std::array<Dims, 2> random_operands(Random &random, const Dims &dims) {
    std::array operands{dims, dims};
    const std::vector<int> sides =
        random.pick<std::vector<int>>({{}, {0}, {1}, {1}, {0, 1}, {0, 1}});
    if (sides.empty()) return operands;
    const bool on_every_axis = random.one_in(4);
    for (size_t axis = 0; axis < dims.size(); ++axis)
        if (on_every_axis || random.one_in(2)) operands[random.pick(sides)][axis] = 1;
    Dims &shorter = operands[random.pick(sides)];
    while (!shorter.empty() && shorter[0] == 1 && !random.one_in(3)) shorter.erase(shorter.begin());
    return operands;
}

Problem random_eltwise(Random &random, const Shape &shape) {
    const Dims &dims = shape.dims;
    const Eltwise eltwise = random.pick(all_operations());
    Tensors tensors(random, shape);
    const Desc data = tensors.input(dims);
    if (random.one_in(3)) return {eltwise, {data, tensors.output(dims)}};
    const bool from_dst =
        judge_of(eltwise, data.type).accepts(Direction::backward_from_dst) && random.one_in(2);
    return {eltwise, {data, tensors.input(dims), tensors.output(dims)}, from_dst};
}

Problem random_prelu(Random &random, const Shape &shape) {
    const Dims &dims = shape.dims;
    const auto [prelu, slopes] = random_slopes(random, dims);
    return {prelu, Tensors(random, shape).of_operands(dims, slopes, !random.one_in(3))};
}

Problem random_binary(Random &random, const Shape &shape) {
    const Dims &dims = shape.dims;
    const bool is_backward = !random.one_in(3);
    Binary binary = random.pick(binary_operations());
    while (is_backward && !binary.has_backward()) binary = random.pick(binary_operations());
    const auto [a, b] = random_operands(random, dims);
    return {binary, Tensors(random, shape).of_operands(a, b, is_backward)};
}

/// Its two tensors are drawn apart, since the point of a reorder is that they differ.
Problem random_reorder(Random &random, const Shape &shape) {
    Tensors tensors(random, shape);
    const Desc src = tensors.input(shape.dims);
    return {Reorder{},
            {src, random.one_in(3) ? tensors.output(shape.dims)
                                   : Tensors(random, shape).output(shape.dims)}};
}

Problem random_select(Random &random, const Shape &shape) {
    Tensors tensors(random, shape);
    const auto [a, b] = random_operands(random, shape.dims);
    Desc condition = tensors.input(random_operands(random, shape.dims)[1]);
    if (!random.one_in(3)) condition.type = LW_BOOL;
    if (random.one_in(2))
        return {Select{},
                {condition, tensors.input(a), tensors.input(b), tensors.output(shape.dims)}};
    Problem problem{Select{.backward = true},
                    {condition, tensors.input(shape.dims), tensors.output(a), tensors.output(b)}};
    if (random.one_in(4)) problem.tensors[random.between(2, 3)].reset();
    return problem;
}

Problem random_reduction(Random &random, const Shape &shape) {
    Dims kept = shape.dims;
    int64_t row_length = 1;
    const int surely_reduced =
        random.one_in(12) ? -1 : int(random.between(0, std::max(shape.rank() - 1, 0)));
    for (int axis = 0; axis < shape.rank(); ++axis)
        if (axis == surely_reduced || random.one_in(3)) row_length *= std::exchange(kept[axis], 1);
    Tensors tensors(random, shape);
    return {any_reduction(random, row_length), {tensors.input(shape.dims), tensors.output(kept)}};
}

/// The axis as a caller may write it.
int from_either_end(Random &random, int axis, int rank) {
    return random.one_in(4) ? axis - std::max(rank, 1) : axis;
}

/// Often the last.
int random_axis(Random &random, int rank) {
    const int last = std::max(rank - 1, 0);
    return random.one_in(3) ? last : int(random.between(0, last));
}

Problem random_softmax(Random &random, const Shape &shape) {
    const Softmax softmax = any_softmax(
        random, from_either_end(random, random_axis(random, shape.rank()), shape.rank()));
    Tensors tensors(random, shape);
    Problem problem{softmax, {tensors.input(shape.dims)}};
    if (softmax.backward) problem.tensors.emplace_back(tensors.input(shape.dims));
    problem.tensors.emplace_back(tensors.output(shape.dims));
    return problem;
}

Shape with_an_axis(Shape shape) {
    if (shape.dims.empty()) shape.dims = {1};
    return shape;
}

Problem random_norm(Random &random, const Shape &any_shape) {
    const Shape shape = with_an_axis(any_shape);
    const int axis = random_axis(random, shape.rank());
    Dims statistics(shape.dims.begin(), shape.dims.begin() + axis);
    Dims parameters(shape.dims.begin() + axis, shape.dims.end());
    if (random.one_in(3)) statistics.resize(random.between(axis, shape.rank()), 1);
    if (random.one_in(3)) parameters.insert(parameters.begin(), random.between(0, axis), 1);

    Tensors tensors(random, shape);
    return any_norm(random, from_either_end(random, axis, shape.rank()),
                    [&](Norm::Role role, bool is_input) {
                        const Dims &dims = Norm::is_statistic(role)   ? statistics
                                           : Norm::is_parameter(role) ? parameters
                                                                      : shape.dims;
                        return is_input ? tensors.input(dims) : tensors.output(dims);
                    });
}

/// Mostly a few. The library takes many tensors in groups, and very many in groups of those.
int64_t random_tensor_count(Random &random, int64_t elements) {
    if (elements <= 300 && random.one_in(12)) return random.between(140, 170);
    if (elements <= 20'000 && random.one_in(6)) return random.between(6, 26);
    return random.pick({1, 2, 2, 2, 3, 3, 4, 5});
}

Problem random_concat(Random &random, const Shape &any_shape) {
    const Shape shape = with_an_axis(any_shape);
    const int axis = random_axis(random, shape.rank());
    Dims ends(random_tensor_count(random, product_of(shape.dims)), shape.dims[axis]);
    const int64_t multiple = random.pick({1, 1, 8}); // Parts may end with their blocks.
    for (size_t k = 1; k < ends.size(); ++k)
        ends[k] = random.between(0, ends[0]) / multiple * multiple;
    std::ranges::sort(ends);

    const Concat concat{from_either_end(random, axis, shape.rank()), random.one_in(2)};
    Tensors tensors(random, shape);
    Problem problem{concat, {}};
    if (concat.backward) problem.tensors.emplace_back(tensors.input(shape.dims));
    Dims part = shape.dims;
    for (int64_t start = 0; const int64_t end : ends) {
        part[axis] = end - std::exchange(start, end);
        problem.tensors.emplace_back(concat.backward ? tensors.output(part) : tensors.input(part));
    }
    if (!concat.backward) problem.tensors.emplace_back(tensors.output(shape.dims));
    return problem;
}

Problem random_sum(Random &random, const Shape &shape) {
    Tensors tensors(random, shape);
    ScaledSum sum;
    std::vector<std::optional<Desc>> descs;
    const bool is_scaled = !random.one_in(3);
    for (int64_t left = random_tensor_count(random, product_of(shape.dims)); left > 0; --left) {
        if (is_scaled)
            sum.scales.push_back(
                random.pick({1.0, -1.0, 0.0, random.ordinary(), random.ordinary()}));
        descs.emplace_back(tensors.input(shape.dims));
    }
    descs.emplace_back(tensors.output(shape.dims));
    return {sum, descs};
}

Problem of_any_family(Random &random, const Shape &shape) {
    // Those with sums have the most plans.
    const auto family = random.pick(
        {random_eltwise, random_reorder, random_prelu, random_prelu, random_binary, random_binary,
         random_binary, random_select, random_reduction, random_reduction, random_softmax,
         random_softmax, random_norm, random_norm, random_norm, random_concat, random_sum});
    return family(random, shape);
}

} // namespace

Reduction any_reduction(Random &random, int64_t row_length) {
    return {.op = lw_reduction_op(random.between(0, lw_reduction_op_count() - 1)),
            .p = random.pick({1.0, 2.0, 2.0, 3.0, 1.3, 20.0}),
            .eps = random.pick({0.0, 0.0, 1e-12, 0.7, 300.0}),
            .row_length = row_length};
}

Softmax any_softmax(Random &random, int axis) {
    return {.kind = random.pick({LW_SOFTMAX, LW_LOG_SOFTMAX}),
            .axis = axis,
            .backward = random.one_in(2),
            .zero_masked_rows = random.one_in(3)};
}

Problem any_norm(Random &random, int axis,
                 const std::function<Desc(Norm::Role, bool is_input)> &tensor_for) {
    const Norm norm{.kind = random.pick({LW_LAYER_NORM, LW_RMS_NORM}),
                    .axis = axis,
                    .epsilon = random.pick({1e-5, 1e-5, 1e-12, 0.0, 0.3}),
                    .backward = random.one_in(2),
                    .given_stats = random.one_in(5)};
    const Norm::Role surely_wanted =
        norm.backward
            ? random.pick({Norm::diff_src, Norm::diff_src, Norm::diff_scale, Norm::diff_shift})
            : Norm::dst;
    Problem problem{norm, {}};
    const size_t input_count = norm.input_count(norm.roles().size());
    for (const Norm::Role role : norm.roles()) {
        const bool is_needed = role == Norm::src || role == Norm::diff_dst ||
                               role == surely_wanted ||
                               (norm.given_stats && Norm::is_statistic(role));
        const bool is_input = problem.tensors.size() < input_count;
        problem.tensors.emplace_back();
        if (role == Norm::mean && norm.kind == LW_RMS_NORM) continue;
        if (is_needed || !random.one_in(3)) problem.tensors.back() = tensor_for(role, is_input);
    }
    return problem;
}

Problem random_problem(Random &random, int64_t most_elements) {
    return of_any_family(random, {random_dims(random, most_elements)});
}

Problem slender_problem(Random &random, int64_t elements) {
    return of_any_family(random, {slender_dims(random, elements), /*may_block=*/random.one_in(8)});
}

} // namespace lanewise::test
