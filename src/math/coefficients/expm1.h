// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Degree 2, using 47% of its error budget.
inline constexpr std::array expm1_ratio_bf16{0x1p+0, 0x1.01e294p-1, 0x1.560724p-3};
/// Degree 3, using 17% of its error budget.
inline constexpr std::array expm1_ratio_f16{0x1p+0, 0x1.00022cp-1, 0x1.57083ep-3, 0x1.54ddbcp-5};
/// Degree 5, using 46% of its error budget.
inline constexpr std::array expm1_ratio_f32{
    0x1p+0, 0x1.fffffep-2, 0x1.5554b4p-3, 0x1.5556f8p-5, 0x1.12253cp-7, 0x1.6b942ep-10,
};
/// Degree 10, using 55% of its error budget.
inline constexpr std::array expm1_ratio_f64{
    0x1p+0,
    0x1.0000000000005p-1,
    0x1.555555555555p-3,
    0x1.5555555552291p-5,
    0x1.1111111114b28p-7,
    0x1.6c16c17ebdc75p-10,
    0x1.a01a018790cf1p-13,
    0x1.a019a7ef5e1fbp-16,
    0x1.71de6605fe406p-19,
    0x1.28a15454dc7ffp-22,
    0x1.ae990511abe01p-26,
};
inline constexpr Table expm1_ratio{expm1_ratio_bf16, expm1_ratio_f16, expm1_ratio_f32,
                                   expm1_ratio_f64};

} // namespace lanewise::math::coefficients
