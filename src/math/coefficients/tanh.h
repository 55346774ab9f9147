// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/polynomial.h"

namespace lanewise::math::coefficients {

/// Degree 2, using 15% of its error budget.
inline constexpr std::array h_coth_h_full{0x1p+0, 0x1.55551ep-2, -0x1.6aa364p-6};
/// Degree 1, using 3% of its error budget.
inline constexpr std::array h_coth_h_half{0x1p+0, 0x1.54c4e8p-2};
inline constexpr Tiers h_coth_h{h_coth_h_full, h_coth_h_half};

} // namespace lanewise::math::coefficients
