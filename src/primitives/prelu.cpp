// PReLU is leaky relu with a tensor for its slope. A mode only says where that tensor's axes lie.
#include "primitives/prelu.h"

#include "core/error.h"

#include <fmt/ranges.h>

namespace lanewise::primitives {
namespace {

enum { src_slot, weights_slot };

/// Checks the weights against the mode, and returns the axis of src on which their first one lies.
int first_weights_axis(const Prelu &prelu, const TensorDesc &src, const TensorDesc &weights) {
    // Every axis of the weights must satisfy `fits`, given its size and the axis of src under it.
    const auto place = [&](int first_axis, const char *rule, auto fits) {
        bool all_fit = first_axis >= 0 && first_axis + weights.rank <= src.rank;
        for (int k = 0; all_fit && k < weights.rank; ++k)
            all_fit = fits(weights.dims[k], first_axis + k);
        if (!all_fit)
            invalid("weights has dims {} and src {}, but {}", shape(weights), shape(src),
                    fmt::format(fmt::runtime(rule), prelu.channel_axis));
        return first_axis;
    };

    switch (prelu.mode) {
    case LW_PRELU_ALL:
        if (element_count(weights) != 1)
            invalid("weights has dims {}, but LW_PRELU_ALL takes one slope", shape(weights));
        return max_rank; // Beyond them all.
    case LW_PRELU_CHANNEL: {
        if (prelu.channel_axis < -src.rank || prelu.channel_axis >= src.rank)
            invalid("channel_axis is {}, but src has rank {}", prelu.channel_axis, src.rank);
        const int channel = prelu.channel_axis + (prelu.channel_axis < 0 ? src.rank : 0);
        return place(
            weights.rank == 1        ? channel
            : weights.rank > channel ? 0
                                     : -1,
            "LW_PRELU_CHANNEL takes [C], or C on channel_axis ({}) and 1 on the others",
            [&](int64_t size, int axis) { return size == (axis == channel ? src.dims[axis] : 1); });
    }
    case LW_PRELU_ELEMENT:
        return place(weights.rank == src.rank ? 0 : -1,
                     "LW_PRELU_ELEMENT takes the dims of src, of which the first may be 1",
                     [&](int64_t size, int axis) {
                         return size == src.dims[axis] || (axis == 0 && size == 1);
                     });
    case LW_PRELU_BROADCAST:
        return place(src.rank - weights.rank,
                     "LW_PRELU_BROADCAST needs each size, counted from the last, to be equal or 1",
                     [&](int64_t size, int axis) { return size == src.dims[axis] || size == 1; });
    }
    invalid("mode {} is not an lw_prelu_mode", int(prelu.mode));
}

} // namespace

Definition prelu_forward(const Prelu &prelu, const TensorDesc *src, const TensorDesc *weights,
                         const TensorDesc *dst) {
    enum { dst_slot = weights_slot + 1 };
    Definition definition("prelu", "forward");
    definition.input("src", src);
    definition.input("weights", weights);
    definition.output("dst", dst);
    definition.require_same_shape(dst_slot, src_slot);
    const int first_axis = first_weights_axis(prelu, *src, *weights);

    const expr::Arguments arguments{definition.read(src_slot),
                                    definition.read(weights_slot, first_axis), expr::no_node};
    definition.write(dst_slot, definition.graph.apply(LW_ELTWISE_LEAKY_RELU, arguments));
    return definition;
}

Definition prelu_backward(const Prelu &prelu, const TensorDesc *src, const TensorDesc *weights,
                          const TensorDesc *diff_dst, const TensorDesc *diff_src,
                          const TensorDesc *diff_weights) {
    enum { diff_dst_slot = weights_slot + 1, diff_src_slot, diff_weights_slot };
    Definition definition("prelu", "backward");
    definition.input("src", src);
    definition.input("weights", weights);
    definition.input("diff_dst", diff_dst);
    definition.output("diff_src", diff_src, /*is_optional=*/true);
    definition.output("diff_weights", diff_weights, /*is_optional=*/true);
    if (!diff_src && !diff_weights) invalid("diff_src and diff_weights are both NULL");
    definition.require_same_shape(diff_dst_slot, src_slot);
    definition.require_same_shape(diff_src_slot, src_slot);
    definition.require_same_shape(diff_weights_slot, weights_slot);
    const int first_axis = first_weights_axis(prelu, *src, *weights);

    const expr::NodeId x = definition.read(src_slot);
    const expr::NodeId slope = diff_src ? definition.read(weights_slot, first_axis) : expr::no_node;
    const expr::NodeId dy = definition.read(diff_dst_slot);
    const auto gradient_by = [&](int argument) {
        return definition.graph.gradient(LW_ELTWISE_LEAKY_RELU, {x, slope, expr::no_node}, argument,
                                         dy);
    };
    if (diff_src) definition.write(diff_src_slot, gradient_by(0));
    if (diff_weights) definition.write_sum(diff_weights_slot, gradient_by(1), first_axis);
    return definition;
}

} // namespace lanewise::primitives
