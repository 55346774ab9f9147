#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

struct Softmax {
    lw_softmax_kind kind;
    int axis;
    bool zeroes_masked_rows = false;
};

Definition softmax_forward(const Softmax &softmax, const TensorDesc *src, const TensorDesc *dst);
Definition softmax_backward(const Softmax &softmax, const TensorDesc *dst,
                            const TensorDesc *diff_dst, const TensorDesc *diff_src);

} // namespace lanewise::primitives
