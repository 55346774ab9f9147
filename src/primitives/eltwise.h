#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

struct Eltwise {
    lw_eltwise_op op;
    double alpha;
    double beta;
};

Definition eltwise_forward(const Eltwise &eltwise, const TensorDesc *src, const TensorDesc *dst);

/// Which tensor of the forward pass the backward pass is given.
enum class Kept : uint8_t { src, dst };

Definition eltwise_backward(const Eltwise &eltwise, Kept kept, const TensorDesc *data,
                            const TensorDesc *diff_dst, const TensorDesc *diff_src);

/// Null for a value that is no operation.
const lw_eltwise_info *eltwise_info(int op);
int eltwise_count();

} // namespace lanewise::primitives
