#pragma once

#include "drivers/driver.hpp"

namespace benchdnn {

// src, dst.
class ReorderOperation final : public Operation {
public:
    ReorderOperation() : Operation(/*backward=*/false) {}

    [[nodiscard]] std::string name() const override { return "reorder"; }
    lw_status describe(lw_primitive_desc **pd, std::span<const lw_tensor_desc> t) const override;
    [[nodiscard]] Findings check(std::span<const Tensor> t) const override;
};

Driver reorder_driver();

} // namespace benchdnn
