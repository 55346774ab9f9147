// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Degree 3, using 14% of its error budget.
inline constexpr std::array twice_atanh_ratio_f32{0x1p+1, 0x1.55557ap-1, 0x1.995edap-2,
                                                  0x1.31dfeap-2};
/// Degree 7, using 11% of its error budget.
inline constexpr std::array twice_atanh_ratio_f64{
    0x1p+1,
    0x1.5555555555592p-1,
    0x1.999999997ff68p-2,
    0x1.24924941da672p-2,
    0x1.c71c521b41aa3p-3,
    0x1.74663b53fc09dp-3,
    0x1.39a2151845b3bp-3,
    0x1.2f01e6dea39d5p-3,
};
inline constexpr Table twice_atanh_ratio{{}, {}, twice_atanh_ratio_f32, twice_atanh_ratio_f64};

/// Degree 3, using 39% of its error budget.
inline constexpr std::array log_of_mantissa_bf16{0x1p+0, -0x1.00f10ep-1, 0x1.673516p-2,
                                                 -0x1.cd043ep-3};
/// Degree 4, using 41% of its error budget.
inline constexpr std::array log_of_mantissa_f16{
    0x1p+0, -0x1.ff8662p-2, 0x1.57c3dp-2, -0x1.1463a6p-2, 0x1.6d5bcap-3,
};
inline constexpr Table log_of_mantissa{log_of_mantissa_bf16, log_of_mantissa_f16, {}, {}};

} // namespace lanewise::math::coefficients
