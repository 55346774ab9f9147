// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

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
