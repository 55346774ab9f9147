// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Degree 2, using 59% of its error budget.
inline constexpr std::array expm1_of_minus_bf16_16{
    0x0p+0,         -0x1.03888p-7,  -0x1.e5e8f4p-5, -0x1.36b346p-3, -0x1.12125p-2,  -0x1.8f5e22p-2,
    -0x1.035d1cp-1, -0x1.387d16p-1, -0x1.658d06p-1, -0x1.8a6b3ep-1, -0x1.a7bfbap-1, -0x1.be90b4p-1,
    -0x1.cffe0ap-1, -0x1.dd1a08p-1, -0x1.e6d63p-1,  -0x1.edf538p-1, -0x1.ff7884p-1, -0x1.de5d9ap-1,
    -0x1.8e3eaap-1, -0x1.393b7ap-1, -0x1.dad5fap-2, -0x1.5ead04p-2, -0x1.fc1664p-3, -0x1.6aa85p-3,
    -0x1.ffa3f8p-4, -0x1.6577bep-4, -0x1.ef8b48p-5, -0x1.552e26p-5, -0x1.d31e06p-6, -0x1.3e308ep-6,
    -0x1.af9db8p-7, -0x1.242b2cp-7, 0x1.db0786p-2,  0x1.4cf372p-2,  0x1.a370f4p-3,  0x1.0a272p-3,
    0x1.5252d6p-4,  0x1.ae54f8p-5,  0x1.11c354p-5,  0x1.5c5f76p-6,  0x1.bb5b5ep-7,  0x1.1a225ep-7,
    0x1.6716d4p-8,  0x1.c90b2ep-9,  0x1.22dcfap-9,  0x1.7236dep-10, 0x1.d73722p-11, 0x1.2c8886p-11,
};
/// Degree 3, using 64% of its error budget.
inline constexpr std::array expm1_of_minus_bf16_4{
    0x0p+0,         -0x1.abc446p-4, -0x1.14f384p-1, -0x1.ad8b56p-1,  -0x1.ff6d72p-1, -0x1.738784p-1,
    -0x1.047646p-2, -0x1.0f8142p-4, 0x1.ecbcb6p-2,  0x1.c6d6p-3,     0x1.920d3ep-5,  0x1.30787cp-7,
    -0x1.d76dfap-4, -0x1.959c0ep-6, -0x1.ab66bep-9, -0x1.cef96cp-12,
};
inline constexpr std::array expm1_of_minus_bf16{
    Pieces{16, 0x1.1b3ee8p+1, 0, 7, {}, expm1_of_minus_bf16_16},
    Pieces{4, 0x1.fe8982p-2, 0, 7, {}, expm1_of_minus_bf16_4},
};
/// Degree 3, using 27% of its error budget.
inline constexpr std::array expm1_of_minus_f16_16{
    0x0p+0,          -0x1.42529p-9,   -0x1.111d4p-5,   -0x1.c901a6p-4,  -0x1.d4667ep-3,
    -0x1.74f9f8p-2,  -0x1.feb50ap-2,  -0x1.3d1686p-1,  -0x1.708faep-1,  -0x1.993684p-1,
    -0x1.b7fe5ep-1,  -0x1.ce874cp-1,  -0x1.de9422p-1,  -0x1.e9c04ap-1,  -0x1.f16104p-1,
    -0x1.f67b46p-1,  -0x1.fffb4ep-1,  -0x1.f5ed8ap-1,  -0x1.c22022p-1,  -0x1.730e06p-1,
    -0x1.1e8aaap-1,  -0x1.a52072p-2,  -0x1.29d6a4p-2,  -0x1.98c4e8p-3,  -0x1.11c8ap-3,
    -0x1.6786ep-4,   -0x1.d05e56p-5,  -0x1.27b9bp-5,   -0x1.742d24p-6,  -0x1.cf926ap-7,
    -0x1.1e1cc4p-7,  -0x1.5f323ep-8,  0x1.fde484p-2,   0x1.c557dcp-2,   0x1.51c65ap-2,
    0x1.d1f954p-3,   0x1.32a1b6p-3,   0x1.86f39p-4,    0x1.e73418p-5,   0x1.2a6404p-5,
    0x1.689d44p-6,   0x1.af208ep-7,   0x1.fee02ep-8,   0x1.2c7408p-8,   0x1.5f3046p-9,
    0x1.98485ap-10,  0x1.d87152p-11,  0x1.10f08ep-11,  -0x1.306676p-3,  -0x1.7a0edep-4,
    -0x1.954e6cp-5,  -0x1.b5c6fep-6,  -0x1.d9a0c2p-7,  -0x1.005c1ep-7,  -0x1.1597ccp-8,
    -0x1.2c9fcap-9,  -0x1.45969p-10,  -0x1.60a326p-11, -0x1.7df0eep-12, -0x1.9daf2ap-13,
    -0x1.c01174p-14, -0x1.e54f88p-15, -0x1.06d336p-15, -0x1.1d818ap-16,
};
/// Degree 4, using 90% of its error budget.
inline constexpr std::array expm1_of_minus_f16_4{
    0x0p+0,          -0x1.912052p-4, -0x1.346586p-1, -0x1.ccc2bcp-1, -0x1.ffe926p-1,
    -0x1.87f658p-1,  -0x1.d4c5aap-3, -0x1.59c0ep-5,  0x1.fc2272p-2,  0x1.154c0ap-2,
    0x1.a1d7b6p-5,   0x1.bbb988p-8,  -0x1.39315ep-3, -0x1.796a9ep-5, -0x1.533786p-8,
    -0x1.0000e8p-11, 0x1.8f791ep-6,  0x1.96a5f4p-9,  0x1.a4b232p-13, 0x1.bf2ccp-17,
};
inline constexpr std::array expm1_of_minus_f16{
    Pieces{16, 0x1.a16a2cp+0, 0, 9.5, {}, expm1_of_minus_f16_16},
    Pieces{4, 0x1.782f6ep-2, 0, 9.5, {}, expm1_of_minus_f16_4},
};
inline constexpr Piecewise expm1_of_minus{expm1_of_minus_bf16, expm1_of_minus_f16, {}, {}};

} // namespace lanewise::math::coefficients
