#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

struct Prelu {
    lw_prelu_mode mode;
    int channel_axis;
};

Definition prelu_forward(const Prelu &prelu, const TensorDesc *src, const TensorDesc *weights,
                         const TensorDesc *dst);

Definition prelu_backward(const Prelu &prelu, const TensorDesc *src, const TensorDesc *weights,
                          const TensorDesc *diff_dst, const TensorDesc *diff_src,
                          const TensorDesc *diff_weights);

} // namespace lanewise::primitives
