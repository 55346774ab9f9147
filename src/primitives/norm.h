#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

struct Norm {
    lw_norm_kind kind;
    int axis;
    double epsilon;
    bool has_given_stats;
};

/// lanewise.h says which may be null.
struct NormTensors {
    const TensorDesc *src;
    const TensorDesc *mean;
    const TensorDesc *variance;
    const TensorDesc *scale;
};

Definition norm_forward(const Norm &norm, const NormTensors &tensors, const TensorDesc *shift,
                        const TensorDesc *dst);

Definition norm_backward(const Norm &norm, const NormTensors &tensors, const TensorDesc *diff_dst,
                         const TensorDesc *diff_src, const TensorDesc *diff_scale,
                         const TensorDesc *diff_shift);

} // namespace lanewise::primitives
