#include "primitives/select.h"

#include "core/error.h"
#include "primitives/broadcast.h"

#include <fmt/ranges.h>

namespace lanewise::primitives {

Definition select_forward(const TensorDesc *condition, const TensorDesc *src0,
                          const TensorDesc *src1, const TensorDesc *dst) {
    enum { condition_slot, src0_slot, src1_slot, dst_slot };
    Definition definition("select", "forward");
    definition.input("condition", condition);
    definition.input("src0", src0);
    definition.input("src1", src1);
    definition.output("dst", dst);
    require_broadcast(definition, dst_slot);

    definition.begin_pass(shape(*dst));
    const auto read = [&](size_t slot) {
        return definition.read(aligned(definition, slot, dst_slot));
    };
    const Term holds = read(condition_slot), if_set = read(src0_slot), otherwise = read(src1_slot);
    definition.write(dst_slot, apply(ops::Part::select, holds, if_set, otherwise));
    return definition;
}

Definition select_backward(const TensorDesc *condition, const TensorDesc *diff_dst,
                           const TensorDesc *diff_src0, const TensorDesc *diff_src1) {
    enum { condition_slot, diff_dst_slot };
    Definition definition("select", "backward");
    definition.input("condition", condition);
    definition.input("diff_dst", diff_dst);
    definition.output("diff_src0", diff_src0, Need::optional);
    definition.output("diff_src1", diff_src1, Need::optional);
    for (const auto &[name, desc, footprint] : definition.slots) {
        if (desc && !broadcasts_to(*desc, shape(*diff_dst)))
            invalid("{} has dims {}, which do not broadcast to those of diff_dst, {}", *name,
                    shape(*desc), shape(*diff_dst));
    }

    add_gradients(definition, diff_dst_slot, ops::Part::select, 1, [&](std::array<bool, 2>) {
        return expr::Arguments{
            definition.read(aligned(definition, condition_slot, diff_dst_slot)).id, expr::no_node,
            expr::no_node};
    });
    return definition;
}

} // namespace lanewise::primitives
