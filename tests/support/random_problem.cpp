#include "support/random_problem.h"

#include "support/operations.h"

#include <numeric>

namespace lanewise::test {
namespace {

Dims random_dims(Random &random, int64_t most_elements) {
    const int rank = int(random.one_in(5) ? random.between(0, LW_MAX_RANK) : random.between(1, 4));
    Dims dims(rank);
    const std::vector<int> order = random.permutation(rank);
    int64_t room = most_elements;
    for (int axis : order) {
        int64_t size = random.pick({1, 1, 2, 3, 3, 4, 5, 7, 13, 24, 49, 56, 97});
        if (random.one_in(3)) size = (8 << random.between(0, 4)) + random.between(-1, 1);
        if (rank > 5 && !random.one_in(6)) size = random.between(1, 3);
        // One axis takes up the rest, which makes long rows and long columns.
        if (size > room || (axis == order.back() && !random.one_in(3)))
            size = random.between((room + 1) / 2, room);
        dims[axis] = size;
        room /= size;
    }
    if (rank > 0 && random.one_in(40)) dims[random.pick(order)] = 0;
    return dims;
}

/// A recipe for a descriptor, which serves any dims of its rank.
class Layout {
public:
    Layout(Random &random, int rank, bool is_input) : axes_(rank), order_(rank) {
        std::iota(order_.begin(), order_.end(), 0);
        if (rank == 0) return;
        if (random.one_in(4))
            order_ = random.permutation(rank);
        else if (rank > 2 && random.one_in(2)) // Channels last.
            std::rotate(order_.begin() + 1, order_.begin() + 2, order_.end());

        for (int left = random.pick({0, 0, 0, 0, 0, 1, 1, 2, 3}); left > 0; --left)
            blocks_.push_back({int(random.one_in(2) ? 1 % rank : random.between(0, rank - 1)),
                               random.pick({1, 2, 3, 4, 4, 8, 8, 12, 16, 16, 32})});
        for (int left = random.pick({0, 0, 0, 0, 1, 2}); left > 0; --left) {
            Axis &axis = axes_[random.between(0, rank - 1)];
            axis.factor = is_input ? random.pick({1, 2, 0, -1, -1, -2}) : random.pick({1, 1, 2, 3});
            axis.gap = random.pick({0, 1, 5});
        }
        if (random.one_in(6)) offset_ = random.between(-20, 70);
    }

    Desc describe(lw_data_type type, const Dims &dims) const {
        Desc desc = dense(type, dims);
        desc.offset = offset_;
        Dims outer = dims;
        int64_t span = 1;
        const int64_t elements = reference::element_count(desc);
        for (const auto [axis, size] : blocks_) {
            Dims fewer = outer;
            fewer[axis] = (fewer[axis] + size - 1) / size;
            // Blocks on many short axes would make a tensor that is nearly all padding.
            if (std::reduce(fewer.begin(), fewer.end(), span * size, std::multiplies{}) >
                6 * elements + 500)
                continue;
            outer = fewer;
            span *= size;
            desc.block_axes[desc.block_count] = axis;
            desc.block_sizes[desc.block_count++] = size;
        }
        for (auto axis = order_.rbegin(); axis != order_.rend(); ++axis) {
            const auto [factor, gap] = axes_[*axis];
            desc.strides[*axis] = factor * (span + gap);
            if (factor != 0) span = std::abs(desc.strides[*axis]) * outer[*axis];
        }
        return desc;
    }

private:
    /// The stride is `factor` times the sum of `gap` and the span of the axes within.
    struct Axis {
        int factor = 1;
        int gap = 0;
    };
    struct Block {
        int axis;
        int size;
    };

    std::vector<Axis> axes_;
    std::vector<int> order_; ///< From the outermost axis.
    std::vector<Block> blocks_;
    int64_t offset_ = 0;
};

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

/// Draws the tensors of one problem, the largest of which have `dims`.
class Tensors {
public:
    Tensors(Random &random, const Dims &dims)
        : random_(random), dims_(dims), shared_type_(any_type()),
          shared_layout_(random, int(dims.size()), false), types_vary_(random.one_in(3)),
          layouts_vary_(random.one_in(2)) {}

    Desc input(const Dims &sizes) { return tensor(sizes, true); }
    Desc output(const Dims &sizes) { return tensor(sizes, false); }

    /// Those of either pass of an operation on two operands.
    std::vector<std::optional<Desc>> of_operands(const Dims &a, const Dims &b, bool is_backward) {
        if (!is_backward) return {input(a), input(b), output(dims_)};
        std::vector<std::optional<Desc>> all{input(a), input(b), input(dims_), output(a),
                                             output(b)};
        if (random_.one_in(4)) all[random_.between(3, 4)].reset();
        return all;
    }

private:
    lw_data_type any_type() { return random_.pick({LW_F32, LW_F32, LW_F64, LW_BF16, LW_F16}); }

    Desc tensor(const Dims &sizes, bool is_input) {
        const lw_data_type type = types_vary_ && random_.one_in(2) ? any_type() : shared_type_;
        const bool is_own = sizes.size() != dims_.size() ||
                            ((layouts_vary_ || sizes != dims_) && random_.one_in(2));
        return (is_own ? Layout(random_, int(sizes.size()), is_input) : shared_layout_)
            .describe(type, sizes);
    }

    Random &random_;
    Dims dims_;
    lw_data_type shared_type_;
    Layout shared_layout_;
    bool types_vary_;
    bool layouts_vary_;
};

Problem random_eltwise(Random &random, const Dims &dims) {
    const Eltwise eltwise = random.pick(all_operations());
    Tensors tensors(random, dims);
    const Desc data = tensors.input(dims);
    if (random.one_in(3)) return {eltwise, {data, tensors.output(dims)}};
    const bool from_dst =
        judge_of(eltwise, data.type).accepts(Direction::backward_from_dst) && random.one_in(2);
    return {eltwise, {data, tensors.input(dims), tensors.output(dims)}, from_dst};
}

Problem random_prelu(Random &random, const Dims &dims) {
    const auto [prelu, slopes] = random_slopes(random, dims);
    return {prelu, Tensors(random, dims).of_operands(dims, slopes, !random.one_in(3))};
}

Problem random_binary(Random &random, const Dims &dims) {
    const bool is_backward = !random.one_in(3);
    Binary binary = random.pick(binary_operations());
    while (is_backward && !binary.has_backward()) binary = random.pick(binary_operations());
    const auto [a, b] = random_operands(random, dims);
    return {binary, Tensors(random, dims).of_operands(a, b, is_backward)};
}

/// Its two tensors are drawn apart, since the point of a reorder is that they differ.
Problem random_reorder(Random &random, const Dims &dims) {
    return {Reorder{}, {Tensors(random, dims).input(dims), Tensors(random, dims).output(dims)}};
}

} // namespace

Problem random_problem(Random &random, int64_t most_elements) {
    // Those with sums have the most plans.
    const auto family = random.pick({random_eltwise, random_reorder, random_prelu, random_prelu,
                                     random_binary, random_binary, random_binary});
    return family(random, random_dims(random, most_elements));
}

} // namespace lanewise::test
