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

/// Begins the pass. The operation's arguments are the first slot's elements, and its parameters.
std::array<Term, 3> arguments_of(const Eltwise &eltwise, Definition &definition,
                                 bool from_dst = false) {
    const ops::Operation &operation = ops::operations()[eltwise.op];
    const bool in_f64 = definition.compute_type() == LW_F64;
    const ops::Parameters parameters{definition.rounded(eltwise.alpha),
                                     definition.rounded(eltwise.beta)};
    for (const auto check :
         {operation.objection, from_dst ? operation.objection_from_dst : nullptr})
        if (const char *objection = check ? check(parameters) : nullptr)
            invalid("{} with alpha {} and beta {}, rounded to {}: {}", operation.info.name,
                    eltwise.alpha, eltwise.beta, in_f64 ? "f64" : "f32", objection);

    definition.begin_pass(definition.dims(0));
    std::array<Term, 3> arguments{definition.read(0)};
    for (int k = 0; k < operation.info.parameter_count; ++k) {
        const double value = k == 0 ? parameters.alpha : parameters.beta;
        const ops::Operation::Condition is_constant = operation.compiles_in[k];
        arguments[1 + k] = is_constant && is_constant(parameters)
                               ? arguments[0].constant(float(value))
                               : definition.parameter(value);
    }
    return arguments;
}

} // namespace

Definition eltwise_forward(const Eltwise &eltwise, const TensorDesc *src, const TensorDesc *dst) {
    enum { src_slot, dst_slot };
    Definition definition(name_of(eltwise.op), "forward");
    definition.input("src", src);
    definition.output("dst", dst);
    definition.require_same_shape(dst_slot, src_slot);

    const auto [x, alpha, beta] = arguments_of(eltwise, definition);
    definition.write(dst_slot, apply(eltwise.op, x, alpha, beta));
    return definition;
}

Definition eltwise_backward(const Eltwise &eltwise, Kept kept, const TensorDesc *data,
                            const TensorDesc *diff_dst, const TensorDesc *diff_src) {
    enum { data_slot, diff_dst_slot, diff_src_slot };
    const bool from_dst = kept == Kept::dst;
    Definition definition(name_of(eltwise.op), from_dst ? "backward_from_dst" : "backward");
    definition.input(from_dst ? "dst" : "src", data);
    definition.input("diff_dst", diff_dst);
    definition.output("diff_src", diff_src);
    definition.require_same_shape(diff_dst_slot, data_slot);
    definition.require_same_shape(diff_src_slot, data_slot);
    if (from_dst && !eltwise_info(eltwise.op)->has_backward_from_dst)
        unsupported("{} has no gradient from dst, its output; keep src, and use "
                    "lw_eltwise_backward_desc_create",
                    definition.operation);

    const auto [x, alpha, beta] = arguments_of(eltwise, definition, from_dst);
    const expr::Arguments arguments{x.id, alpha.id, beta.id};
    const auto [graph, dy] = definition.read(diff_dst_slot);
    definition.write(diff_src_slot,
                     {graph, from_dst ? graph->gradient_from_dst(eltwise.op, arguments, dy)
                                      : graph->gradient(eltwise.op, arguments, 0, dy)});
    return definition;
}

const lw_eltwise_info *eltwise_info(int op) {
    return op >= 0 && op < eltwise_count() ? &ops::operations()[op].info : nullptr;
}

int eltwise_count() { return int(ops::operations().size()); }

} // namespace lanewise::primitives
