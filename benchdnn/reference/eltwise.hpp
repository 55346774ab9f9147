// Checks every element and the padding of an element-wise primitive's output.
#pragma once

#include "reference/eltwise_judge.hpp"
#include "reference/findings.hpp"

namespace lanewise::reference {

Findings check_eltwise_forward(const Eltwise &eltwise, const Tensor &src, const Tensor &dst);

// For a gradient from the output, `data` is dst, and otherwise src.
Findings check_eltwise_backward(const Eltwise &eltwise, const Tensor &data, const Tensor &diff_dst,
                                const Tensor &diff_src, Direction direction = Direction::backward);

} // namespace lanewise::reference
