#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

Definition select_forward(const TensorDesc *condition, const TensorDesc *src0,
                          const TensorDesc *src1, const TensorDesc *dst);

/// Either gradient may be null.
Definition select_backward(const TensorDesc *condition, const TensorDesc *diff_dst,
                           const TensorDesc *diff_src0, const TensorDesc *diff_src1);

} // namespace lanewise::primitives
