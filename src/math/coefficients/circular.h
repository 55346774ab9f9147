// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Degree 1, using 37% of its error budget.
inline constexpr std::array sin_ratio_bf16{0x1p+0, -0x1.4c852ap-3};
/// Degree 2, using 1% of its error budget.
inline constexpr std::array sin_ratio_f16{0x1p+0, -0x1.5543ap-3, 0x1.0b68c4p-7};
/// Degree 3, using 9% of its error budget.
inline constexpr std::array sin_ratio_f32{0x1p+0, -0x1.555544p-3, 0x1.1106c6p-7, -0x1.991c2ap-13};
/// Degree 6, using 15% of its error budget.
inline constexpr std::array sin_ratio_f64{
    0x1p+0,
    -0x1.5555555555547p-3,
    0x1.111111110f598p-7,
    -0x1.a01a019bb4d6ep-13,
    0x1.71de3526d17e3p-19,
    -0x1.ae5e268692789p-26,
    0x1.5d806e8fef1c5p-33,
};
inline constexpr Table sin_ratio{sin_ratio_bf16, sin_ratio_f16, sin_ratio_f32, sin_ratio_f64};

/// Degree 2, using 1% of its error budget.
inline constexpr std::array cos_bf16{0x1p+0, -0x1.ffbf3cp-2, 0x1.4b480ep-5};
/// Degree 2, using 8% of its error budget.
inline constexpr std::array cos_f16{0x1p+0, -0x1.ffbf3cp-2, 0x1.4b480ep-5};
/// Degree 3, using 87% of its error budget.
inline constexpr std::array cos_f32{0x1p+0, -0x1.ffffaep-2, 0x1.553d98p-5, -0x1.64269cp-10};
/// Degree 6, using 68% of its error budget.
inline constexpr std::array cos_f64{
    0x1p+0,
    -0x1.fffffffffff8cp-2,
    0x1.555555554e875p-5,
    -0x1.6c16c16385865p-10,
    0x1.a019f7a7cf01ap-16,
    -0x1.27df17bcf6443p-22,
    0x1.1b7e0766e5ee5p-29,
};
inline constexpr Table cos{cos_bf16, cos_f16, cos_f32, cos_f64};

/// Degree 2, using 2% of its error budget.
inline constexpr std::array r_cot_r_bf16{0x1p+0, -0x1.54e818p-2, -0x1.8d516p-6};
/// Degree 2, using 18% of its error budget.
inline constexpr std::array r_cot_r_f16{0x1p+0, -0x1.54e818p-2, -0x1.8d516p-6};
/// Degree 4, using 21% of its error budget.
inline constexpr std::array r_cot_r_f32{
    0x1p+0, -0x1.555542p-2, -0x1.6c28fap-6, -0x1.12be9ep-9, -0x1.046ceep-12,
};
/// Degree 9, using 25% of its error budget.
inline constexpr std::array r_cot_r_f64{
    0x1p+0,
    -0x1.555555555556ep-2,
    -0x1.6c16c16c10bc2p-6,
    -0x1.1566abc41fdf3p-9,
    -0x1.bbd776849109p-13,
    -0x1.66a9732664eeap-16,
    -0x1.2271e4d938a05p-19,
    -0x1.d8db152644772p-23,
    -0x1.68916d7b7979ap-26,
    -0x1.ac7f1102b01e5p-29,
};
inline constexpr Table r_cot_r{r_cot_r_bf16, r_cot_r_f16, r_cot_r_f32, r_cot_r_f64};

/// Degree 2, using 3% of its error budget.
inline constexpr std::array sin_ratio_squared_bf16{0x1p+0, -0x1.54c906p-2, 0x1.55c852p-5};
/// Degree 2, using 22% of its error budget.
inline constexpr std::array sin_ratio_squared_f16{0x1p+0, -0x1.54c906p-2, 0x1.55c852p-5};
/// Degree 4, using 6% of its error budget.
inline constexpr std::array sin_ratio_squared_f32{
    0x1p+0, -0x1.555552p-2, 0x1.6c1532p-5, -0x1.9fa4c4p-9, 0x1.1a3758p-13,
};
/// Degree 7, using 62% of its error budget.
inline constexpr std::array sin_ratio_squared_f64{
    0x1p+0,
    -0x1.555555555552ep-2,
    0x1.6c16c16c13aebp-5,
    -0x1.a01a019d7df9ap-9,
    0x1.27e4fa69cba0dp-13,
    -0x1.1eed1a330a98cp-18,
    0x1.935f8f76a58d3p-24,
    -0x1.a0a9a882d16e8p-30,
};
inline constexpr Table sin_ratio_squared{sin_ratio_squared_bf16, sin_ratio_squared_f16,
                                         sin_ratio_squared_f32, sin_ratio_squared_f64};

} // namespace lanewise::math::coefficients
