// The empty expression: types and layouts are what every primitive converts anyway.
#include "primitives/reorder.h"

namespace lanewise::primitives {

Definition reorder(const TensorDesc *src, const TensorDesc *dst) {
    enum { src_slot, dst_slot };
    Definition definition("reorder", "forward");
    definition.input("src", src);
    definition.output("dst", dst);
    definition.require_same_shape(dst_slot, src_slot);
    definition.copy(shape(*src), definition.tensor(src_slot), definition.tensor(dst_slot));
    return definition;
}

} // namespace lanewise::primitives
