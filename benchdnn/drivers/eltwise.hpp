#pragma once

#include "drivers/driver.hpp"
#include "reference/eltwise.hpp"

namespace benchdnn {

// Forward: src, dst. Backward: src, diff_dst, diff_src.
class EltwiseOperation final : public Operation {
public:
    using Parameters = lanewise::reference::Eltwise;

    EltwiseOperation(const Parameters &parameters, bool backward)
        : Operation(backward), parameters_(parameters) {}

    [[nodiscard]] const Parameters &parameters() const { return parameters_; }
    [[nodiscard]] std::string name() const override;
    lw_status describe(lw_primitive_desc **pd, std::span<const lw_tensor_desc> t) const override;
    [[nodiscard]] Findings check(std::span<const Tensor> t) const override;

private:
    Parameters parameters_;
};

Driver eltwise_driver();

} // namespace benchdnn
