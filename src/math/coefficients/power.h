// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Near 1 / (1 + j / 32).
inline constexpr std::array inverses{
    0x1p+0,    0x1.fp-1, 0x1.ep-1,  0x1.d4p-1, 0x1.c8p-1, 0x1.b8p-1, 0x1.bp-1,  0x1.a4p-1,
    0x1.98p-1, 0x1.9p-1, 0x1.88p-1, 0x1.7cp-1, 0x1.74p-1, 0x1.6cp-1, 0x1.64p-1, 0x1.5cp-1,
    0x1.54p-1, 0x1.5p-1, 0x1.48p-1, 0x1.4p-1,  0x1.3cp-1, 0x1.34p-1, 0x1.3p-1,  0x1.28p-1,
    0x1.24p-1, 0x1.2p-1, 0x1.1cp-1, 0x1.14p-1, 0x1.1p-1,  0x1.0cp-1, 0x1.08p-1, 0x1.04p-1,
};

/// -log2 of each
inline constexpr std::array inverse_log2_high{
    0x0p+0,     0x1.78p-5,  0x1.7dp-4,  0x1.098p-3, 0x1.56p-3,  0x1.cp-3,   0x1.f6p-3,  0x1.248p-2,
    0x1.4f8p-2, 0x1.6ccp-2, 0x1.8a8p-2, 0x1.b88p-2, 0x1.d8p-2,  0x1.f8p-2,  0x1.0c6p-1, 0x1.1d4p-1,
    0x1.2e6p-1, 0x1.372p-1, 0x1.48ep-1, 0x1.5b2p-1, 0x1.648p-1, 0x1.776p-1, 0x1.81p-1,  0x1.94cp-1,
    0x1.9ecp-1, 0x1.a9p-1,  0x1.b36p-1, 0x1.c86p-1, 0x1.d34p-1, 0x1.de2p-1, 0x1.e94p-1, 0x1.f48p-1,
};

/// The rest.
inline constexpr std::array inverse_log2_low{
    0x0p+0,          -0x1.8d66c4p-14, 0x1.8125b4p-14,  -0x1.c731ap-19,  0x1.ee15p-14,
    -0x1.cc2cp-14,   -0x1.3ab7cep-18, 0x1.cd2b14p-14,  -0x1.044d32p-14, -0x1.e12f34p-15,
    0x1.30158p-15,   -0x1.07509cp-15, -0x1.93f544p-14, 0x1.2ba344p-16,  0x1.955e18p-14,
    -0x1.2fad2ap-14, 0x1.13eb02p-15,  0x1.15db84p-16,  0x1.de3262p-14,  0x1.87b432p-14,
    -0x1.24cea4p-14, 0x1.f04a5ap-15,  0x1.f4a37ep-14,  0x1.43a496p-16,  0x1.ea17e8p-14,
    -0x1.a39fbep-19, -0x1.74f13cp-14, 0x1.ef6fd4p-14,  -0x1.fb7d64p-15, 0x1.31d818p-14,
    0x1.4b229cp-15,  0x1.8697a4p-14,
};

/// Degree 4, using 23% of its error budget.
inline constexpr std::array log2_remainder_f32{
    0x1.4ae0cp-26, -0x1.715476p-1, 0x1.ec709cp-2, -0x1.7171c8p-2, 0x1.279d86p-2,
};

/// log2(1 + j / size)
inline constexpr std::array log2_high_f32{0x0p+0, 0x1.49cp-2, 0x1.2b8p-1, 0x1.9d6p-1};
/// log2(1 + j / size)
inline constexpr std::array log2_high_f64{
    0x0p+0,
    0x1.5c01a39fbcp-3,
    0x1.49a784bcd2p-2,
    0x1.d6753e032ep-2,
    0x1.2b803473f8p-1,
    0x1.66a008e479p-1,
    0x1.9d5d9fd501p-1,
    0x1.d053f6d261p-1,
};
inline constexpr Table log2_high{log2_high_f32, log2_high_f32, log2_high_f32, log2_high_f64};

/// The rest of it.
inline constexpr std::array log2_low_f32{0x0p+0, -0x1.87b432p-14, 0x1.a39fbep-20, -0x1.30158p-16};
/// The rest of it.
inline constexpr std::array log2_low_f64{
    0x0p+0,
    0x1.6879fa00b120ap-43,
    -0x1.1d406db502403p-44,
    0x1.41dfc7d7c3321p-43,
    -0x1.4bc302ffa76fbp-43,
    -0x1.cd0cb4492f1bcp-43,
    0x1.66cccab240e9p-46,
    -0x1.da6339da288fcp-43,
};
inline constexpr Table log2_low{log2_low_f32, log2_low_f32, log2_low_f32, log2_low_f64};

/// Degree 3, using 1% of its error budget.
inline constexpr std::array log2_series_f32{0x1.4ae0cp-25, 0x1.ec709ep-1, 0x1.2775a2p-1,
                                            0x1.a9347ep-2};

/// Degree 5, using 4% of its error budget.
inline constexpr std::array log2_series_f64{
    0x1.777d0ffda0d24p-55, 0x1.ec709dc3a03fdp-1, 0x1.2776c50efac9ep-1,
    0x1.a6176290dc5p-2,    0x1.484b6ca2b142bp-2, 0x1.0c666c4190d84p-2,
};

inline constexpr Table log2_series{{}, {}, log2_series_f32, log2_series_f64};

} // namespace lanewise::math::coefficients
