// With the row's largest element taken off, no exponential overflows and their sum is at least 1.
// A NaN reaches the whole row through that sum, and so does the inf - inf of a row without a limit.
#include "primitives/softmax.h"

#include "core/error.h"

namespace lanewise::primitives {
namespace {

const char *name_of(lw_softmax_kind kind) {
    if (kind != LW_SOFTMAX && kind != LW_LOG_SOFTMAX)
        invalid("kind {} is not an lw_softmax_kind", int(kind));
    return kind == LW_SOFTMAX ? "softmax" : "log_softmax";
}

void begin_rows(Definition &definition, int axis) {
    definition.begin_pass(definition.dims(0));
    const bool is_one_element = definition.dims(0).empty() && (axis == 0 || axis == -1);
    if (!is_one_element) definition.reduce_over(1U << definition.checked_axis(axis, 0));
}

} // namespace

Definition softmax_forward(const Softmax &softmax, const TensorDesc *src, const TensorDesc *dst) {
    enum { src_slot, dst_slot };
    Definition definition(name_of(softmax.kind), "forward");
    definition.input("src", src);
    definition.output("dst", dst);
    definition.require_same_shape(dst_slot, src_slot);
    begin_rows(definition, softmax.axis);

    const auto unless_masked = [&](Term value, float if_masked, float instead) {
        return softmax.zeroes_masked_rows ? replace(value, if_masked, instead) : value;
    };
    const Term x = definition.read(src_slot);
    const Term largest =
        unless_masked(reduce(Combine::largest, x), identity_of(Combine::largest), 0);
    const Term below = x - largest, weight = apply(ops::Part::decay, below);
    const Term total = unless_masked(sum(weight), 0, 1);
    definition.write(dst_slot, softmax.kind == LW_SOFTMAX
                                   ? weight * apply(LW_ELTWISE_RECIPROCAL, total)
                                   : below - apply(LW_ELTWISE_LOG, total));
    return definition;
}

Definition softmax_backward(const Softmax &softmax, const TensorDesc *dst,
                            const TensorDesc *diff_dst, const TensorDesc *diff_src) {
    enum { dst_slot, diff_dst_slot, diff_src_slot };
    Definition definition(name_of(softmax.kind), "backward");
    definition.input("dst", dst);
    definition.input("diff_dst", diff_dst);
    definition.output("diff_src", diff_src);
    definition.require_same_shape(diff_dst_slot, dst_slot);
    definition.require_same_shape(diff_src_slot, dst_slot);
    begin_rows(definition, softmax.axis);

    const Term y = definition.read(dst_slot), dy = definition.read(diff_dst_slot);
    definition.write(diff_src_slot, softmax.kind == LW_SOFTMAX
                                        ? y * (dy - sum(y * dy))
                                        : fma(apply(LW_ELTWISE_EXP, y), -sum(dy), dy));
    return definition;
}

} // namespace lanewise::primitives
