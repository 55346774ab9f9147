// Checks every element and the padding of a binary primitive's outputs.
#pragma once

#include "reference/findings.hpp"

namespace lanewise::reference {

struct Binary {
    lw_binary_op op;

    [[nodiscard]] bool has_backward() const;
    [[nodiscard]] double forward_ulp() const;
    // Of each term of a gradient.
    [[nodiscard]] double backward_ulp() const;
    // Moves an ordinary value of an input to where the results are finite.
    [[nodiscard]] double into_domain(int input, double ordinary) const;
};

Findings check_binary_forward(const Binary &binary, const Tensor &src0, const Tensor &src1,
                              const Tensor &dst);

// A gradient that the primitive left out is null.
Findings check_binary_backward(const Binary &binary, const Tensor &src0, const Tensor &src1,
                               const Tensor &diff_dst, const Tensor *diff_src0,
                               const Tensor *diff_src1);

} // namespace lanewise::reference
