// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/polynomial.h"

namespace lanewise::math::coefficients {

/// Degree 1, using 3% of its error budget.
inline constexpr std::array h_coth_h_half{0x1p+0, 0x1.54c4eap-2};
/// Degree 2, using 15% of its error budget.
inline constexpr std::array h_coth_h_f32{0x1p+0, 0x1.55551ep-2, -0x1.6aa364p-6};
/// Degree 5, using 3% of its error budget.
inline constexpr std::array h_coth_h_f64{
    0x1p+0,
    0x1.555555555553ep-2,
    -0x1.6c16c16bebb8p-6,
    0x1.1566aaf1e5176p-9,
    -0x1.bbd41afda5cebp-13,
    0x1.6375e87b03596p-16,
};
inline constexpr Table h_coth_h{h_coth_h_half, h_coth_h_f32, h_coth_h_f64};

} // namespace lanewise::math::coefficients
