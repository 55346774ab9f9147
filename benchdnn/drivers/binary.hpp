#pragma once

#include "drivers/driver.hpp"
#include "reference/binary.hpp"

namespace benchdnn {

// Forward: src0, src1, dst. Backward: src0, src1, diff_dst, diff_src0, diff_src1.
class BinaryOperation final : public Operation {
public:
    BinaryOperation(lw_binary_op op, bool backward);

    [[nodiscard]] std::string name() const override;
    lw_status describe(lw_primitive_desc **pd, std::span<const lw_tensor_desc> t) const override;
    [[nodiscard]] double into_domain(int input, double ordinary) const override;
    [[nodiscard]] Findings check(std::span<const Tensor> t) const override;

private:
    lanewise::reference::Binary parameters_;
};

Driver binary_driver();

} // namespace benchdnn
