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

} // namespace

Problem random_problem(Random &random, int64_t most_elements) {
    const Dims dims = random_dims(random, most_elements);
    const bool is_prelu = !random.one_in(4), is_backward = !random.one_in(3);
    const Eltwise eltwise = random.pick(all_operations());

    const auto any_type = [&] { return random.pick({LW_F32, LW_F32, LW_F64, LW_BF16, LW_F16}); };
    const lw_data_type shared_type = any_type();
    const Layout shared_layout(random, int(dims.size()), false);
    const bool types_vary = random.one_in(3), layouts_vary = random.one_in(2);
    const auto tensor = [&](const Dims &sizes, bool is_input) {
        const lw_data_type type = types_vary && random.one_in(2) ? any_type() : shared_type;
        const bool is_own =
            sizes.size() != dims.size() || ((layouts_vary || sizes != dims) && random.one_in(2));
        return (is_own ? Layout(random, int(sizes.size()), is_input) : shared_layout)
            .describe(type, sizes);
    };

    const auto [prelu, slopes] = random_slopes(random, dims);
    Problem problem{eltwise, {tensor(dims, true)}};
    if (is_prelu) {
        problem.operation = prelu;
        problem.tensors.emplace_back(tensor(slopes, true));
    }
    if (is_backward) problem.tensors.emplace_back(tensor(dims, true));
    problem.tensors.emplace_back(tensor(dims, false));
    if (is_prelu && is_backward) {
        problem.tensors.emplace_back(tensor(slopes, false));
        if (random.one_in(4)) problem.tensors[random.between(3, 4)].reset();
    }
    if (!is_prelu && is_backward &&
        judge_of(eltwise, shared_type).accepts(Direction::backward_from_dst))
        problem.from_dst = random.one_in(2);
    return problem;
}

} // namespace lanewise::test
