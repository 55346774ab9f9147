// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Degree 3, using 10% of its error budget.
inline constexpr std::array exp_of_octave_bf16{0x1p+0, 0x1.000cd4p+0, 0x1.021d52p-1, 0x1.524a22p-3};
/// Degree 3, using 83% of its error budget.
inline constexpr std::array exp_of_octave_f16{0x1p+0, 0x1.000cd4p+0, 0x1.021d52p-1, 0x1.524a22p-3};
/// Degree 5, using 96% of its error budget.
inline constexpr std::array exp_of_octave_f32{
    0x1p+0, 0x1.fffff6p-1, 0x1.fffdc6p-2, 0x1.555a7cp-3, 0x1.573a16p-5, 0x1.0fa208p-7,
};
/// Degree 11, using 11% of its error budget.
inline constexpr std::array exp_of_octave_f64{
    0x1p+0,
    0x1p+0,
    0x1.000000000000ap-1,
    0x1.555555555550dp-3,
    0x1.55555555507a5p-5,
    0x1.11111111243edp-7,
    0x1.6c16c1843662fp-10,
    0x1.a01a0138efff2p-13,
    0x1.a0199a16300d5p-16,
    0x1.71df0b2d858e1p-19,
    0x1.28ad55611c38cp-22,
    0x1.ada1982bd6254p-26,
};
inline constexpr Table exp_of_octave{exp_of_octave_bf16, exp_of_octave_f16, exp_of_octave_f32,
                                     exp_of_octave_f64};

/// Degree 6, using 21% of its error budget.
inline constexpr std::array fine_exp_of_octave_f32{
    0x1p+0, 0x1p+0, 0x1.fffffcp-2, 0x1.555494p-3, 0x1.5558bcp-5, 0x1.123854p-7, 0x1.6a3f2p-10,
};

/// Degree 1, using 6% of its error budget.
inline constexpr std::array exp_of_step_bf16{0x1p+0, 0x1.fffadep-1};
/// Degree 1, using 48% of its error budget.
inline constexpr std::array exp_of_step_f16{0x1p+0, 0x1.fffadep-1};
/// Degree 2, using 56% of its error budget.
inline constexpr std::array exp_of_step_f32{0x1p+0, 0x1.0000f6p+0, 0x1.000008p-1};
/// Degree 6, using 21% of its error budget.
inline constexpr std::array exp_of_step_f64{
    0x1p+0,
    0x1.000000000000ap+0,
    0x1.fffffffffffc4p-2,
    0x1.555555540645ap-3,
    0x1.55555557f92f8p-5,
    0x1.11126e90252eep-7,
    0x1.6c15b4f9faadfp-10,
};
inline constexpr Table exp_of_step{exp_of_step_bf16, exp_of_step_f16, exp_of_step_f32,
                                   exp_of_step_f64};

/// Degree 3, using 1% of its error budget.
inline constexpr std::array fine_exp_of_step_f32{0x1p+0, 0x1p+0, 0x1.000088p-1, 0x1.5555a4p-3};

/// Degree 2, using 98% of its error budget.
inline constexpr std::array exp2_of_fraction_bf16{0x1.007114p+0, 0x1.50b5aep-1, 0x1.5947f2p-2};
/// Degree 3, using 34% of its error budget.
inline constexpr std::array exp2_of_fraction_f16{0x1.fff63p-1, 0x1.644468p-1, 0x1.cefb5cp-3,
                                                 0x1.3f97e2p-4};
inline constexpr Table exp2_of_fraction{exp2_of_fraction_bf16, exp2_of_fraction_f16, {}, {}};

inline constexpr double octave_unit = 0x1.1ae4p-6;

/// High and low.
inline constexpr std::array ln2_f32{0x1.62e43p-1, -0x1.05c61p-29};
/// High and low.
inline constexpr std::array ln2_f64{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
inline constexpr Table ln2{ln2_f32, ln2_f32, ln2_f32, ln2_f64};

/// 2^(k / size)
inline constexpr std::array exp2_steps_f32{
    0x1p+0,        0x1.059b0ep+0, 0x1.0b5586p+0, 0x1.11301ep+0, 0x1.172b84p+0, 0x1.1d4874p+0,
    0x1.2387a6p+0, 0x1.29e9ep+0,  0x1.306fep+0,  0x1.371a74p+0, 0x1.3dea64p+0, 0x1.44e086p+0,
    0x1.4bfdaep+0, 0x1.5342b6p+0, 0x1.5ab07ep+0, 0x1.6247ecp+0, 0x1.6a09e6p+0, 0x1.71f75ep+0,
    0x1.7a1148p+0, 0x1.82589ap+0, 0x1.8ace54p+0, 0x1.93737cp+0, 0x1.9c4918p+0, 0x1.a5503cp+0,
    0x1.ae89fap+0, 0x1.b7f77p+0,  0x1.c199bep+0, 0x1.cb720ep+0, 0x1.d5818ep+0, 0x1.dfc974p+0,
    0x1.ea4afap+0, 0x1.f50766p+0,
};
/// 2^(k / size)
inline constexpr std::array exp2_steps_f64{
    0x1p+0,
    0x1.0b5586cf9890fp+0,
    0x1.172b83c7d517bp+0,
    0x1.2387a6e756238p+0,
    0x1.306fe0a31b715p+0,
    0x1.3dea64c123422p+0,
    0x1.4bfdad5362a27p+0,
    0x1.5ab07dd485429p+0,
    0x1.6a09e667f3bcdp+0,
    0x1.7a11473eb0187p+0,
    0x1.8ace5422aa0dbp+0,
    0x1.9c49182a3f09p+0,
    0x1.ae89f995ad3adp+0,
    0x1.c199bdd85529cp+0,
    0x1.d5818dcfba487p+0,
    0x1.ea4afa2a490dap+0,
};
inline constexpr Table exp2_steps{exp2_steps_f32, exp2_steps_f32, exp2_steps_f32, exp2_steps_f64};

/// What rounding took from each step, relative to it.
inline constexpr std::array exp2_step_errors_f32{
    0x0p+0,          -0x1.947414p-25, 0x1.8d96d4p-25,  -0x1.dda2fcp-25, -0x1.9c0c22p-27,
    -0x1.a2fbb2p-25, 0x1.964904p-25,  -0x1.2b0dbcp-25, 0x1.125002p-25,  -0x1.cde8cep-26,
    0x1.370be4p-25,  0x1.336de2p-30,  -0x1.0a355p-25,  -0x1.c541b4p-26, -0x1.00d8acp-27,
    -0x1.6cb284p-25, 0x1.26055cp-26,  0x1.8b2bb8p-26,  -0x1.05cb44p-25, -0x1.1c2142p-26,
    0x1.67a1cap-28,  -0x1.348e56p-25, 0x1.a3b5e4p-28,  -0x1.0b7ec8p-25, -0x1.f9c304p-27,
    -0x1.e4c886p-26, -0x1.6961b4p-28, -0x1.b5151ep-28, -0x1.a5217cp-28, -0x1.ab7132p-26,
    0x1.61428ep-28,  -0x1.2ad5f8p-27,
};
/// What rounding took from each step, relative to it.
inline constexpr std::array exp2_step_errors_f64{
    0x0p+0,
    0x1.79aa65d837b6dp-54,
    -0x1.01b15eaa59348p-55,
    0x1.68efde3a8a894p-54,
    0x1.34d754db0abb6p-55,
    0x1.59f48a72a4c6dp-55,
    0x1.690cebb7aafbp-56,
    0x1.063e1e21c5409p-54,
    -0x1.3b3efbf5e2228p-54,
    -0x1.b32dcb94da51dp-56,
    0x1.db72fc1f0eab4p-55,
    0x1.1affc2b91ce27p-56,
    0x1.c1a7792cb3387p-55,
    0x1.36eae30af0cb3p-56,
    0x1.4a385a63d07a7p-56,
    -0x1.ff7128fd391fp-55,
};
inline constexpr Table exp2_step_errors{exp2_step_errors_f32, exp2_step_errors_f32,
                                        exp2_step_errors_f32, exp2_step_errors_f64};

} // namespace lanewise::math::coefficients
