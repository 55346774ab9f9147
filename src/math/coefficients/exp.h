// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/polynomial.h"

namespace lanewise::math::coefficients {

/// Degree 5, using 96% of its error budget.
inline constexpr std::array exp_of_octave_full{
    0x1p+0, 0x1.fffff6p-1, 0x1.fffdc6p-2, 0x1.555a7cp-3, 0x1.573a16p-5, 0x1.0fa208p-7,
};
/// Degree 3, using 83% of its error budget.
inline constexpr std::array exp_of_octave_half{0x1p+0, 0x1.000cd4p+0, 0x1.021d52p-1, 0x1.524a22p-3};
inline constexpr Tiers exp_of_octave{exp_of_octave_full, exp_of_octave_half};

/// Degree 6, using 21% of its error budget.
inline constexpr std::array exp_of_octave_fine{
    0x1p+0, 0x1p+0, 0x1.fffffcp-2, 0x1.555494p-3, 0x1.5558bcp-5, 0x1.123854p-7, 0x1.6a3f2p-10,
};

/// Degree 2, using 56% of its error budget.
inline constexpr std::array exp_of_step_full{0x1p+0, 0x1.0000f6p+0, 0x1.000008p-1};
/// Degree 1, using 48% of its error budget.
inline constexpr std::array exp_of_step_half{0x1p+0, 0x1.fffadep-1};
inline constexpr Tiers exp_of_step{exp_of_step_full, exp_of_step_half};

inline constexpr double octave_unit = 0x1.1ae4p-6;

/// 2^(k/32)
inline constexpr std::array exp2_steps{
    0x1p+0,        0x1.059b0ep+0, 0x1.0b5586p+0, 0x1.11301ep+0, 0x1.172b84p+0, 0x1.1d4874p+0,
    0x1.2387a6p+0, 0x1.29e9ep+0,  0x1.306fep+0,  0x1.371a74p+0, 0x1.3dea64p+0, 0x1.44e086p+0,
    0x1.4bfdaep+0, 0x1.5342b6p+0, 0x1.5ab07ep+0, 0x1.6247ecp+0, 0x1.6a09e6p+0, 0x1.71f75ep+0,
    0x1.7a1148p+0, 0x1.82589ap+0, 0x1.8ace54p+0, 0x1.93737cp+0, 0x1.9c4918p+0, 0x1.a5503cp+0,
    0x1.ae89fap+0, 0x1.b7f77p+0,  0x1.c199bep+0, 0x1.cb720ep+0, 0x1.d5818ep+0, 0x1.dfc974p+0,
    0x1.ea4afap+0, 0x1.f50766p+0,
};

} // namespace lanewise::math::coefficients
