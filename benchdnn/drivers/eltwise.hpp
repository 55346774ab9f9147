#pragma once

#include "drivers/driver.hpp"
#include "reference/eltwise.hpp"

namespace benchdnn {

using lanewise::reference::Direction;

// Forward: src, dst. Backward: src or dst, diff_dst, diff_src.
class EltwiseOperation final : public Operation {
public:
    using Parameters = lanewise::reference::Eltwise;

    // Throws Skip if the operation does not take these parameters in this direction.
    EltwiseOperation(const Parameters &parameters, Direction direction, lw_data_type compute_type);

    [[nodiscard]] const Parameters &parameters() const { return parameters_; }
    [[nodiscard]] Direction direction() const { return direction_; }
    [[nodiscard]] std::string name() const override;
    lw_status describe(lw_primitive_desc **pd, std::span<const lw_tensor_desc> t) const override;
    [[nodiscard]] double into_domain(int input, double ordinary) const override;
    [[nodiscard]] Findings check(std::span<const Tensor> t) const override;

private:
    Parameters parameters_;
    Direction direction_;
    lanewise::reference::EltwiseJudge judge_;
};

Driver eltwise_driver();

} // namespace benchdnn
