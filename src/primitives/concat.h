#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

Definition concat(int axis, int count, const TensorDesc *srcs, const TensorDesc *dst);
Definition split(int axis, const TensorDesc *src, int count, const TensorDesc *dsts);

} // namespace lanewise::primitives
