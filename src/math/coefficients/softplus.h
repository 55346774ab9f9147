// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/polynomial.h"

namespace lanewise::math::coefficients {

/// Degree 8, using 79% of its error budget.
inline constexpr std::array log1p_ratio_full{
    0x1p+0,         -0x1.ffff14p-2, 0x1.5535dep-2,  -0x1.fd135cp-3, 0x1.8844fap-3,
    -0x1.19ae86p-3, 0x1.446d86p-4,  -0x1.ec9b54p-6, 0x1.5f97cap-8,
};
/// Degree 4, using 55% of its error budget.
inline constexpr std::array log1p_ratio_half{
    0x1p+0, -0x1.fdb8b8p-2, 0x1.3ca608p-2, -0x1.4a7adap-3, 0x1.612522p-5,
};
inline constexpr Tiers log1p_ratio{log1p_ratio_full, log1p_ratio_half};

} // namespace lanewise::math::coefficients
