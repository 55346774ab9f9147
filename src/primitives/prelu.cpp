// PReLU is leaky relu with a tensor for its slope. A mode only says where that tensor's axes lie.
#include "primitives/prelu.h"

#include "core/error.h"

#include <fmt/ranges.h>

namespace lanewise::primitives {
namespace {

enum { src_slot, weights_slot };

/// Checks the weights against the mode, and returns the axis of src on which their first one lies.
int first_weights_axis(const Prelu &prelu, const Definition &definition) {
    const TensorDesc &src = *definition.slots[src_slot].desc,
                     &weights = *definition.slots[weights_slot].desc;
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
        const int channel = definition.checked_axis(prelu.channel_axis, src_slot, "channel_axis");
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
    const int first_axis = first_weights_axis(prelu, definition);

    definition.begin_pass(shape(*src));
    const Term x = definition.read(src_slot), slope = definition.read(weights_slot, first_axis);
    definition.write(dst_slot, apply(LW_ELTWISE_LEAKY_RELU, x, slope));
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
    definition.output("diff_src", diff_src, Need::optional);
    definition.output("diff_weights", diff_weights, Need::optional);
    if (!diff_src && !diff_weights) invalid("diff_src and diff_weights are both NULL");
    definition.require_same_shape(diff_dst_slot, src_slot);
    definition.require_same_shape(diff_src_slot, src_slot);
    definition.require_same_shape(diff_weights_slot, weights_slot);
    const int first_axis = first_weights_axis(prelu, definition);

    definition.begin_pass(shape(*src));
    const Term x = definition.read(src_slot);
    const Term slope = diff_src ? definition.read(weights_slot, first_axis) : Term{};
    const Term dy = definition.read(diff_dst_slot);
    const auto gradient_by = [&](int argument) {
        return Term{x.graph, x.graph->gradient(LW_ELTWISE_LEAKY_RELU,
                                               {x.id, slope.id, expr::no_node}, argument, dy.id)};
    };
    if (diff_src) definition.write(diff_src_slot, gradient_by(0));
    if (diff_weights)
        definition.write_sum(definition.tensor(diff_weights_slot, first_axis), gradient_by(1));
    return definition;
}

} // namespace lanewise::primitives
