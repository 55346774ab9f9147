// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Degree 1, using 3% of its error budget.
inline constexpr std::array sinh_ratio_bf16{0x1p+0, 0x1.570878p-3};
/// Degree 1, using 28% of its error budget.
inline constexpr std::array sinh_ratio_f16{0x1p+0, 0x1.570878p-3};
/// Degree 2, using 73% of its error budget.
inline constexpr std::array sinh_ratio_f32{0x1p+0, 0x1.5554bp-3, 0x1.122792p-7};
/// Degree 5, using 1% of its error budget.
inline constexpr std::array sinh_ratio_f64{
    0x1p+0,
    0x1.5555555555559p-3,
    0x1.111111110f623p-7,
    0x1.a01a01b025976p-13,
    0x1.71ddf79c93ee2p-19,
    0x1.af601f05bc3dap-26,
};
inline constexpr Table sinh_ratio{sinh_ratio_bf16, sinh_ratio_f16, sinh_ratio_f32, sinh_ratio_f64};

/// Degree 1, using 17% of its error budget.
inline constexpr std::array cosh_bf16{0x1p+0, 0x1.021ea8p-1};
/// Degree 2, using 0% of its error budget.
inline constexpr std::array cosh_f16{0x1p+0, 0x1.fffdc2p-2, 0x1.573b62p-5};
/// Degree 3, using 1% of its error budget.
inline constexpr std::array cosh_f32{0x1p+0, 0x1p-1, 0x1.5554e6p-5, 0x1.6d4f3ep-10};
/// Degree 5, using 10% of its error budget.
inline constexpr std::array cosh_f64{
    0x1p+0,
    0x1.000000000000bp-1,
    0x1.555555555026p-5,
    0x1.6c16c1853f259p-10,
    0x1.a019978d47512p-16,
    0x1.28af789f97055p-22,
};
inline constexpr Table cosh{cosh_bf16, cosh_f16, cosh_f32, cosh_f64};

} // namespace lanewise::math::coefficients
