// Operands align with the result's last axes. The gradient of one that is broadcast is a sum.
#include "primitives/binary.h"

#include "core/error.h"
#include "ops/binary.h"

#include <fmt/ranges.h>

namespace lanewise::primitives {
namespace {

/// The result's slot holds dst or diff_dst.
enum { src0_slot, src1_slot, result_slot };

const ops::BinaryOperation &operation_of(lw_binary_op op) {
    if (!binary_info(op))
        invalid("op {} is not an lw_binary_op; they run from 0 to {}", int(op), binary_count() - 1);
    return ops::binary_operations()[op];
}

/// Checks that the operands broadcast to the result's shape, and makes that the problem's.
void set_shape(Definition &definition) {
    const TensorDesc &src0 = *definition.slots[src0_slot].desc,
                     &src1 = *definition.slots[src1_slot].desc;
    const auto size = [](const TensorDesc &desc, int from_end) {
        return from_end <= desc.rank ? desc.dims[desc.rank - from_end] : 1;
    };
    InplaceVector<int64_t, max_rank> common;
    for (int from_end = std::max(src0.rank, src1.rank); from_end > 0; --from_end) {
        const int64_t a = size(src0, from_end), b = size(src1, from_end);
        if (a != b && a != 1 && b != 1)
            invalid("src0 has dims {} and src1 {}, but each size, counted from the last, must be "
                    "equal or 1",
                    shape(src0), shape(src1));
        common.push_back(a == 1 ? b : a);
    }
    const Argument &result = definition.slots[result_slot];
    if (!std::ranges::equal(shape(*result.desc), common))
        invalid("{} has dims {}, but src0 {} and src1 {} broadcast to {}", result.name,
                shape(*result.desc), shape(src0), shape(src1), std::span<const int64_t>(common));
    definition.problem.shape = shape(*result.desc);
}

int first_axis(const Definition &definition, size_t slot) {
    return int(definition.problem.shape.size()) - definition.slots[slot].desc->rank;
}

expr::NodeId read_aligned(Definition &definition, size_t slot) {
    return definition.read(slot, first_axis(definition, slot));
}

struct Gradient {
    int by; ///< 0 or 1
    size_t slot;
    bool is_sum;
};

/// One pass over diff_dst. Only the last gradient may be a sum.
void add_gradients(Definition &definition, const ops::BinaryOperation &operation,
                   std::span<const Gradient> gradients) {
    const auto operand = [&](size_t slot, bool ops::BinaryOperation::Reads::*is_read) {
        const bool is_needed = std::ranges::any_of(gradients, [&](const Gradient &gradient) {
            return operation.reads[gradient.by].*is_read;
        });
        return is_needed ? read_aligned(definition, slot) : expr::no_node;
    };
    // With only a sum to write, the first input sets the order of the loops.
    const expr::NodeId dy = definition.read(result_slot);
    const expr::Arguments arguments{operand(src0_slot, &ops::BinaryOperation::Reads::src0),
                                    operand(src1_slot, &ops::BinaryOperation::Reads::src1),
                                    expr::no_node};
    for (const auto [by, slot, is_sum] : gradients) {
        const expr::NodeId term = definition.graph.gradient(operation.op, arguments, by, dy);
        if (is_sum)
            definition.write_sum(slot, term, first_axis(definition, slot));
        else
            definition.write(slot, term, first_axis(definition, slot));
    }
}

} // namespace

Definition binary_forward(lw_binary_op op, const TensorDesc *src0, const TensorDesc *src1,
                          const TensorDesc *dst) {
    Definition definition(operation_of(op).info.name, "forward");
    definition.input("src0", src0);
    definition.input("src1", src1);
    definition.output("dst", dst);
    set_shape(definition);

    const expr::Arguments arguments{read_aligned(definition, src0_slot),
                                    read_aligned(definition, src1_slot), expr::no_node};
    definition.write(result_slot, definition.graph.apply(op, arguments));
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
    definition.output("diff_src0", diff_src0, /*is_optional=*/true);
    definition.output("diff_src1", diff_src1, /*is_optional=*/true);
    if (!diff_src0 && !diff_src1) invalid("diff_src0 and diff_src1 are both NULL");
    set_shape(definition);

    InplaceVector<Gradient, 2> gradients;
    for (int by : {0, 1}) {
        const size_t slot = result_slot + 1 + by;
        definition.require_same_shape(slot, src0_slot + by);
        if (const TensorDesc *desc = definition.slots[slot].desc)
            gradients.push_back({by, slot, element_count(*desc) != element_count(*diff_dst)});
    }
    if (!operation.info.has_backward) unsupported("{} has no gradient", operation.info.name);

    std::span<const Gradient> left = gradients;
    if (gradients.size() == 2 && gradients[0].is_sum) std::swap(gradients[0], gradients[1]);
    if (gradients.size() == 2 && gradients[0].is_sum) {
        add_gradients(definition, operation, left.first(1));
        definition.end_first_pass();
        left = left.last(1);
    }
    add_gradients(definition, operation, left);
    return definition;
}

const lw_binary_info *binary_info(int op) {
    return op >= 0 && op < binary_count() ? &ops::binary_operations()[op].info : nullptr;
}

int binary_count() { return int(ops::binary_operations().size()); }

} // namespace lanewise::primitives
