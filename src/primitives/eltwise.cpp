#include "primitives/eltwise.h"

#include "core/error.h"
#include "ops/operation.h"

namespace lanewise::primitives {
namespace {

const char *name_of(lw_eltwise_op op) {
    const lw_eltwise_info *info = eltwise_info(op);
    if (!info)
        invalid("op {} is not an lw_eltwise_op; they run from 0 to {}", int(op),
                eltwise_count() - 1);
    return info->name;
}

/// The operation's arguments: the first slot's elements, and the parameters that it has.
expr::Arguments arguments_of(const Eltwise &eltwise, Definition &definition) {
    const ops::Operation &operation = ops::operations()[eltwise.op];
    const lw_eltwise_info &info = operation.info;
    const bool in_f64 = definition.compute_type() == LW_F64;
    const double alpha = in_f64 ? eltwise.alpha : float(eltwise.alpha);
    const double beta = in_f64 ? eltwise.beta : float(eltwise.beta);
    if (const char *objection = operation.objection ? operation.objection(alpha, beta) : nullptr)
        invalid("{} with alpha {} and beta {}, rounded to {}: {}", info.name, eltwise.alpha,
                eltwise.beta, in_f64 ? "f64" : "f32", objection);
    if (in_f64 && !operation.has_f64) unsupported("{} is not available in f64", info.name);

    expr::Arguments arguments{definition.read(0), expr::no_node, expr::no_node};
    if (operation.specialises_default_alpha && alpha == info.default_alpha)
        arguments[1] = definition.graph.default_alpha(eltwise.op);
    else if (info.parameter_count > 0)
        arguments[1] = definition.parameter(alpha);
    if (info.parameter_count > 1) arguments[2] = definition.parameter(beta);
    return arguments;
}

} // namespace

Definition eltwise_forward(const Eltwise &eltwise, const TensorDesc *src, const TensorDesc *dst) {
    enum { src_slot, dst_slot };
    Definition definition(name_of(eltwise.op), "forward");
    definition.input("src", src);
    definition.output("dst", dst);
    definition.require_same_shape(dst_slot, src_slot);

    const expr::Arguments arguments = arguments_of(eltwise, definition);
    definition.write(dst_slot, definition.graph.apply(eltwise.op, arguments));
    return definition;
}

Definition eltwise_backward(const Eltwise &eltwise, const TensorDesc *src,
                            const TensorDesc *diff_dst, const TensorDesc *diff_src) {
    enum { src_slot, diff_dst_slot, diff_src_slot };
    Definition definition(name_of(eltwise.op), "backward");
    definition.input("src", src);
    definition.input("diff_dst", diff_dst);
    definition.output("diff_src", diff_src);
    definition.require_same_shape(diff_dst_slot, src_slot);
    definition.require_same_shape(diff_src_slot, src_slot);

    const expr::Arguments arguments = arguments_of(eltwise, definition);
    const expr::NodeId dy = definition.read(diff_dst_slot);
    definition.write(diff_src_slot, definition.graph.gradient(eltwise.op, arguments, 0, dy));
    return definition;
}

const lw_eltwise_info *eltwise_info(int op) {
    return op >= 0 && op < eltwise_count() ? &ops::operations()[op].info : nullptr;
}

int eltwise_count() { return int(ops::operations().size()); }

} // namespace lanewise::primitives
