// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/polynomial.h"

namespace lanewise::math::coefficients {

/// Degree 4, using 21% of its error budget.
inline constexpr std::array atan_ratio_half{
    0x1p+0, -0x1.541a1cp-2, 0x1.7e994ap-3, -0x1.81708cp-4, 0x1.97044cp-6,
};
/// Degree 8, using 35% of its error budget.
inline constexpr std::array atan_ratio_f32{
    0x1p+0,         -0x1.5554dcp-2, 0x1.9978ecp-3,  -0x1.230a96p-3, 0x1.b4deep-4,
    -0x1.355196p-4, 0x1.61f14p-5,   -0x1.0c1bf8p-6, 0x1.7eb0b4p-9,
};
/// Degree 19, using 85% of its error budget.
inline constexpr std::array atan_ratio_f64{
    0x1p+0,
    -0x1.555555555544ap-2,
    0x1.9999999983fa8p-3,
    -0x1.2492491f9f0bep-3,
    0x1.c71c709dac39ep-4,
    -0x1.745d022c6140cp-4,
    0x1.3b12b2c92a11fp-4,
    -0x1.11089c7ae6b14p-4,
    0x1.e17814c7655c7p-5,
    -0x1.ad32bb2db4e54p-5,
    0x1.7ee41350399acp-5,
    -0x1.4f4598d2467e7p-5,
    0x1.1716fcecabcb2p-5,
    -0x1.a72a77abb5e1dp-6,
    0x1.1630d4fb0d2b1p-6,
    -0x1.2cff6512acf03p-7,
    0x1.f9804d68fffd1p-9,
    -0x1.313a45be1041ep-10,
    0x1.d3dac379b1c9p-13,
    -0x1.54025a113e537p-16,
};
inline constexpr Table atan_ratio{atan_ratio_half, atan_ratio_f32, atan_ratio_f64};

/// Degree 2, using 39% of its error budget.
inline constexpr std::array asin_ratio_half{0x1p+0, 0x1.5209dcp-3, 0x1.823e8ep-4};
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
inline constexpr Table asin_ratio{asin_ratio_half, asin_ratio_f32, asin_ratio_f64};

} // namespace lanewise::math::coefficients
