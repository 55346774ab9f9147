
#include "primitives/binary.h"

#include "core/error.h"
#include "ops/binary.h"
#include "primitives/broadcast.h"

namespace lanewise::primitives {
namespace {

/// The result's slot holds dst or diff_dst.
enum { src0_slot, src1_slot, result_slot };

const ops::BinaryOperation &operation_of(lw_binary_op op) {
    if (!binary_info(op))
        invalid("op {} is not an lw_binary_op; they run from 0 to {}", int(op), binary_count() - 1);
    return ops::binary_operations()[op];
}

Term read_operand(Definition &definition, size_t slot) {
    return definition.read(aligned(definition, slot, result_slot));
}

} // namespace

Definition binary_forward(lw_binary_op op, const TensorDesc *src0, const TensorDesc *src1,
                          const TensorDesc *dst) {
    Definition definition(operation_of(op).info.name, "forward");
    definition.input("src0", src0);
    definition.input("src1", src1);
    definition.output("dst", dst);
    require_broadcast(definition, result_slot);

    definition.begin_pass(shape(*dst));
    const Term a = read_operand(definition, src0_slot), b = read_operand(definition, src1_slot);
    definition.write(result_slot, apply(op, a, b));
    return definition;
}

Definition binary_backward(lw_binary_op op, const TensorDesc *src0, const TensorDesc *src1,
                           const TensorDesc *diff_dst, const TensorDesc *diff_src0,
                           const TensorDesc *diff_src1) {
    const ops::BinaryOperation &operation = operation_of(op);
    Definition definition(operation.info.name, "backward");
    definition.input("src0", src0);
    definition.input("src1", src1);
    definition.input("diff_dst", diff_dst);
    definition.output("diff_src0", diff_src0, Need::optional);
    definition.output("diff_src1", diff_src1, Need::optional);
    require_broadcast(definition, result_slot);
    definition.require_same_shape(result_slot + 1, src0_slot);
    definition.require_same_shape(result_slot + 2, src1_slot);
    if (!operation.info.has_backward) unsupported("{} has no gradient", operation.info.name);

    add_gradients(definition, result_slot, op, 0, [&](std::array<bool, 2> is_wanted) {
        const auto operand = [&](size_t slot, bool ops::BinaryOperation::Reads::*is_read) {
            const bool is_needed = (is_wanted[0] && operation.reads[0].*is_read) ||
                                   (is_wanted[1] && operation.reads[1].*is_read);
            return is_needed ? read_operand(definition, slot).id : expr::no_node;
        };
        return expr::Arguments{operand(src0_slot, &ops::BinaryOperation::Reads::src0),
                               operand(src1_slot, &ops::BinaryOperation::Reads::src1),
                               expr::no_node};
    });
    return definition;
}

const lw_binary_info *binary_info(int op) {
    return op >= 0 && op < binary_count() ? &ops::binary_operations()[op].info : nullptr;
}

int binary_count() { return int(ops::binary_operations().size()); }

} // namespace lanewise::primitives
