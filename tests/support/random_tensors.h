// Random shapes, layouts and types for the tensors of a problem.
#pragma once

#include "support/primitive.h"
#include "support/random.h"

#include <numeric>

namespace lanewise::test {

struct Shape {
    Dims dims;
    bool may_block = true;

    int rank() const { return int(dims.size()); }
};

inline int64_t product_of(const Dims &dims) {
    return std::reduce(dims.begin(), dims.end(), int64_t{1}, std::multiplies{});
}

inline Dims random_dims(Random &random, int64_t most_elements) {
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

/// One long axis among one to three short ones, for which the library has kernels of their own.
inline Dims slender_dims(Random &random, int64_t elements) {
    Dims dims;
    for (int left = random.pick({1, 1, 2, 2, 3}); left > 0; --left) {
        const int64_t longest = std::min<int64_t>(random.pick({4, 4, 9, 33, 33, 129}),
                                                  elements / product_of(dims) / 16);
        if (longest >= 2) dims.push_back(random.between(2, longest));
    }
    const int64_t length = elements / product_of(dims);
    dims.insert(dims.begin() + random.between(0, std::ssize(dims)), length);
    return dims;
}

/// A recipe for a descriptor, which serves any dims of its rank.
class Layout {
public:
    Layout(Random &random, int rank, bool is_input, bool may_block) : axes_(rank), order_(rank) {
        std::iota(order_.begin(), order_.end(), 0);
        if (rank == 0) return;
        if (random.one_in(4))
            order_ = random.permutation(rank);
        else if (rank > 2 && random.one_in(2)) // Channels last.
            std::rotate(order_.begin() + 1, order_.begin() + 2, order_.end());

        for (int left = may_block ? random.pick({0, 0, 0, 0, 0, 1, 1, 2, 3}) : 0; left > 0; --left)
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

/// Draws the tensors of one problem, the largest of which have this shape.
class Tensors {
public:
    Tensors(Random &random, const Shape &shape)
        : random_(random), dims_(shape.dims), may_block_(shape.may_block), shared_type_(any_type()),
          shared_layout_(random, int(dims_.size()), false, may_block_),
          types_vary_(random.one_in(3)), layouts_vary_(random.one_in(2)) {}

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
    lw_data_type any_type() {
        return random_.one_in(20) ? LW_BOOL
                                  : random_.pick({LW_F32, LW_F32, LW_F64, LW_BF16, LW_F16});
    }

    Desc tensor(const Dims &sizes, bool is_input) {
        const lw_data_type type = types_vary_ && random_.one_in(2) ? any_type() : shared_type_;
        const bool is_own = sizes.size() != dims_.size() ||
                            ((layouts_vary_ || sizes != dims_) && random_.one_in(2));
        return (is_own ? Layout(random_, int(sizes.size()), is_input, may_block_) : shared_layout_)
            .describe(type, sizes);
    }

    Random &random_;
    Dims dims_;
    bool may_block_;
    lw_data_type shared_type_;
    Layout shared_layout_;
    bool types_vary_;
    bool layouts_vary_;
};

} // namespace lanewise::test
