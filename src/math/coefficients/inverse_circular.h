// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Degree 3, using 19% of its error budget.
inline constexpr std::array atan_ratio_bf16{0x1p+0, -0x1.4f7c4cp-2, 0x1.464608p-3, -0x1.7ce4cp-5};
/// Degree 4, using 21% of its error budget.
inline constexpr std::array atan_ratio_f16{
    0x1p+0, -0x1.541a1cp-2, 0x1.7e994ap-3, -0x1.81708cp-4, 0x1.97044cp-6,
};
/// Degree 8, using 35% of its error budget.
inline constexpr std::array atan_ratio_f32{
    0x1p+0,         -0x1.5554dcp-2, 0x1.9978ecp-3,  -0x1.230a96p-3, 0x1.b4deep-4,
    -0x1.355196p-4, 0x1.61f14p-5,   -0x1.0c1bf8p-6, 0x1.7eb0b4p-9,
};
/// Degree 19, using 89% of its error budget.
inline constexpr std::array atan_ratio_f64{
    0x1p+0,
    -0x1.555555555544ap-2,
    0x1.9999999983fa8p-3,
    -0x1.2492491f9f0bdp-3,
    0x1.c71c709dac32ep-4,
    -0x1.745d022c60b47p-4,
    0x1.3b12b2c924fcap-4,
    -0x1.11089c7ac0844p-4,
    0x1.e17814c23cafdp-5,
    -0x1.ad32badf2a277p-5,
    0x1.7ee410b234e48p-5,
    -0x1.4f458b562b8ffp-5,
    0x1.1716cfa08f9e4p-5,
    -0x1.a729a81cf56b3p-6,
    0x1.162f899edacacp-6,
    -0x1.2cfc822de7ae7p-7,
    0x1.f977790c06349p-9,
    -0x1.31316e9be25ap-10,
    0x1.d3c5de8a7104dp-13,
    -0x1.53ec3d63603d5p-16,
};
inline constexpr Table atan_ratio{atan_ratio_bf16, atan_ratio_f16, atan_ratio_f32, atan_ratio_f64};

/// Degree 2, using 5% of its error budget.
inline constexpr std::array asin_ratio_bf16{0x1p+0, 0x1.5209dcp-3, 0x1.823e8ep-4};
/// Degree 2, using 39% of its error budget.
inline constexpr std::array asin_ratio_f16{0x1p+0, 0x1.5209dcp-3, 0x1.823e8ep-4};
/// Degree 5, using 41% of its error budget.
inline constexpr std::array asin_ratio_f32{
    0x1p+0, 0x1.5555c8p-3, 0x1.330206p-4, 0x1.747b76p-5, 0x1.8c4118p-6, 0x1.5959ecp-5,
};
/// Degree 12, using 89% of its error budget.
inline constexpr std::array asin_ratio_f64{
    0x1p+0,
    0x1.555555555538fp-3,
    0x1.333333336e9edp-4,
    0x1.6db6db42698fp-5,
    0x1.f1c72c3da8fbep-6,
    0x1.6e89f3ddd3756p-6,
    0x1.1c6be6c69521fp-6,
    0x1.c6fd6726e66bap-7,
    0x1.8ec51499f23aep-7,
    0x1.abbee863182d6p-8,
    0x1.3ffef4c05b214p-6,
    -0x1.09e1ffc53a0aep-6,
    0x1.05721d54cd962p-5,
};
inline constexpr Table asin_ratio{asin_ratio_bf16, asin_ratio_f16, asin_ratio_f32, asin_ratio_f64};

} // namespace lanewise::math::coefficients
