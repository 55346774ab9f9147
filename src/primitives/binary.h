#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

Definition binary_forward(lw_binary_op op, const TensorDesc *src0, const TensorDesc *src1,
                          const TensorDesc *dst);

/// Either gradient may be null.
Definition binary_backward(lw_binary_op op, const TensorDesc *src0, const TensorDesc *src1,
                           const TensorDesc *diff_dst, const TensorDesc *diff_src0,
                           const TensorDesc *diff_src1);

/// Null for a value that is no operation.
const lw_binary_info *binary_info(int op);
int binary_count();

} // namespace lanewise::primitives
