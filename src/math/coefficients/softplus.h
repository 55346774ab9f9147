// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/polynomial.h"

namespace lanewise::math::coefficients {

/// Degree 4, using 55% of its error budget.
inline constexpr std::array log1p_ratio_half{
    0x1p+0, -0x1.fdb8b8p-2, 0x1.3ca608p-2, -0x1.4a7adap-3, 0x1.612522p-5,
};
/// Degree 8, using 79% of its error budget.
inline constexpr std::array log1p_ratio_f32{
    0x1p+0,         -0x1.ffff14p-2, 0x1.5535dep-2,  -0x1.fd135cp-3, 0x1.8844fap-3,
    -0x1.19ae86p-3, 0x1.446d86p-4,  -0x1.ec9b54p-6, 0x1.5f97cap-8,
};
/// Degree 20, using 34% of its error budget.
inline constexpr std::array log1p_ratio_f64{
    0x1p+0,
    -0x1.fffffffffff9ep-2,
    0x1.5555555550fbp-2,
    -0x1.fffffffdd083ap-3,
    0x1.999999518d436p-3,
    -0x1.55554fb76ffedp-3,
    0x1.2491fe8e0c274p-3,
    -0x1.fffa873be6aa5p-4,
    0x1.c6f68e21a6c2cp-4,
    -0x1.98d22647a01aap-4,
    0x1.712c81c2d834ep-4,
    -0x1.4afe62bf2380bp-4,
    0x1.20266d4b44be1p-4,
    -0x1.d6f9b81acf97p-5,
    0x1.5a6c55afa602p-5,
    -0x1.b5fc5579f2032p-6,
    0x1.c5324b3afa52bp-7,
    -0x1.6aff49c1e965ep-8,
    0x1.a1ebd2f27cc4cp-10,
    -0x1.31972e87a0803p-12,
    0x1.a86919bf76eep-16,
};
inline constexpr Table log1p_ratio{log1p_ratio_half, log1p_ratio_f32, log1p_ratio_f64};

} // namespace lanewise::math::coefficients
