#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

Definition reorder(const TensorDesc *src, const TensorDesc *dst);

} // namespace lanewise::primitives
