// Checks every element and the padding of a PReLU primitive's outputs.
#pragma once

#include "reference/findings.hpp"

namespace lanewise::reference {

struct Prelu {
    lw_prelu_mode mode;
    int channel_axis = 1;
};

Findings check_prelu_forward(const Prelu &prelu, const Tensor &src, const Tensor &weights,
                             const Tensor &dst);

// A gradient that the primitive left out is null.
Findings check_prelu_backward(const Prelu &prelu, const Tensor &src, const Tensor &weights,
                              const Tensor &diff_dst, const Tensor *diff_src,
                              const Tensor *diff_weights);

} // namespace lanewise::reference
