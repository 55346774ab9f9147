#pragma once

#include "drivers/driver.hpp"
#include "reference/prelu.hpp"

namespace benchdnn {

// Forward: src, weights, dst. Backward: src, weights, diff_dst, diff_src, diff_weights.
class PreluOperation final : public Operation {
public:
    PreluOperation(lw_prelu_mode mode, bool backward) : Operation(backward), parameters_{mode} {}

    [[nodiscard]] std::string name() const override;
    lw_status describe(lw_primitive_desc **pd, std::span<const lw_tensor_desc> t) const override;
    [[nodiscard]] Findings check(std::span<const Tensor> t) const override;

private:
    lanewise::reference::Prelu parameters_;
};

Driver prelu_driver();

} // namespace benchdnn
