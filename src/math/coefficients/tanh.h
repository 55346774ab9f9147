// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/piecewise.h"

namespace lanewise::math::coefficients {

/// Degree 2, using 15% of its error budget.
inline constexpr std::array h_coth_h_f32{0x1p+0, 0x1.55551ep-2, -0x1.6aa364p-6};
/// Degree 5, using 3% of its error budget.
inline constexpr std::array h_coth_h_f64{
    0x1p+0,
    0x1.555555555553ep-2,
    -0x1.6c16c16bebb8p-6,
    0x1.1566aaf1e5176p-9,
    -0x1.bbd41afda5cebp-13,
    0x1.6375e87b03596p-16,
};
inline constexpr Table h_coth_h{{}, {}, h_coth_h_f32, h_coth_h_f64};

/// Degree 2, using 39% of its error budget.
inline constexpr std::array tanh_bf16_16{
    0x0p+0,         -0x1.bf2192p-9, -0x1.5e220ep-6, -0x1.78b43cp-6, 0x1.fdd7cap-6,  0x1.28704ep-3,
    0x1.2b4b78p-2,  0x1.c6b18ap-2,  0x1.291948p-1,  0x1.628ebcp-1,  0x1.8f4358p-1,  0x1.b0b29ap-1,
    0x1.c9003ap-1,  0x1.da4b5cp-1,  0x1.e66604p-1,  0x1.eeba3p-1,   0x1.002d18p+0,  0x1.0ca48ep+0,
    0x1.260acap+0,  0x1.286f32p+0,  0x1.0a37fap+0,  0x1.b04e1cp-1,  0x1.4596cep-1,  0x1.d1417ap-2,
    0x1.4096d4p-2,  0x1.aee938p-3,  0x1.1c91f4p-3,  0x1.73256ap-4,  0x1.df8c44p-5,  0x1.33951ep-5,
    0x1.88510ep-6,  0x1.f31fcap-7,  -0x1.5e7cecp-5, -0x1.cd119cp-3, -0x1.73fc0ep-2, -0x1.7ee7aap-2,
    -0x1.3ce7e8p-2, -0x1.cd4b16p-3, -0x1.366d74p-3, -0x1.8e4e6cp-4, -0x1.f076f2p-5, -0x1.300bbep-5,
    -0x1.708506p-6, -0x1.bbdd4ap-7, -0x1.0a4d9cp-7, -0x1.3ed3d6p-8, -0x1.7d32f8p-9, -0x1.c8853cp-10,
};
/// Degree 3, using 43% of its error budget.
inline constexpr std::array tanh_bf16_4{
    0x0p+0,         -0x1.139dd6p-4, 0x1.5911c6p-2,  0x1.9d1e8ep-1, 0x1.0031d8p+0,  0x1.551a2ap+0,
    0x1.53911ep-1,  0x1.249a5ap-3,  -0x1.475e26p-6, -0x1.32d2ap-1, -0x1.d4d24ap-3, -0x1.254da2p-5,
    -0x1.0e90d4p-2, 0x1.872c36p-4,  0x1.bad16ap-6,  0x1.8cfd4ap-9,
};
inline constexpr std::array tanh_bf16{
    Pieces{16, 0x1.efae14p+1, 0, 4, {}, tanh_bf16_16},
    Pieces{4, 0x1.beb852p-1, 0, 4, {}, tanh_bf16_4},
};
/// Degree 3, using 21% of its error budget.
inline constexpr std::array tanh_f16_16{
    0x0p+0,         -0x1.01428ep-10, -0x1.8b4fb8p-6,  -0x1.33f00ep-4, -0x1.47f63p-4,
    0x1.6e8ebcp-7,  0x1.6471b6p-3,   0x1.6ef388p-2,   0x1.0e29dep-1,  0x1.54f2ecp-1,
    0x1.8aa2c4p-1,  0x1.b15f44p-1,   0x1.cc559cp-1,   0x1.de987ap-1,  0x1.eab2c8p-1,
    0x1.f28c6cp-1,  0x1.00005ep+0,   0x1.038dep+0,    0x1.27be36p+0,  0x1.59d48cp+0,
    0x1.5e9ca8p+0,  0x1.2ede94p+0,   0x1.d0a622p-1,   0x1.492fap-1,   0x1.ba88ep-2,
    0x1.1f0664p-2,  0x1.6b08p-3,     0x1.c2a008p-4,   0x1.13a002p-4,  0x1.4d37a6p-5,
    0x1.8ee5aap-6,  0x1.dab1dcp-7,   -0x1.0f6fdap-11, -0x1.115722p-4, -0x1.709f58p-2,
    -0x1.3919cep-1, -0x1.44388p-1,   -0x1.030eap-1,   -0x1.66bdf4p-2, -0x1.c9f2dap-3,
    -0x1.16af5cp-3, -0x1.497aa2p-4,  -0x1.7e5c26p-5,  -0x1.b62df8p-6, -0x1.f1a074p-7,
    -0x1.18a24p-7,  -0x1.3acb2ap-8,  -0x1.607cdap-9,  -0x1.4ef866p-2, -0x1.bde0ep-3,
    -0x1.698bd2p-7, 0x1.8ef18ep-4,   0x1.afa4bcp-4,   0x1.38d5f4p-4,  0x1.81506ep-5,
    0x1.b6ceeep-6,  0x1.e04bdp-7,    0x1.0187acp-7,   0x1.113f08p-8,  0x1.205094p-9,
    0x1.2f54acp-10, 0x1.3ea498p-11,  0x1.4e75fap-12,  0x1.5fff32p-13,
};
/// Degree 4, using 74% of its error budget.
inline constexpr std::array tanh_f16_4{
    0x0p+0,         -0x1.a0ba46p-4, 0x1.4c583cp-2,  0x1.afccdap-1,  0x1.fff0eep-1,
    0x1.7324e2p+0,  0x1.7d7bc6p-1,  0x1.037014p-3,  0x1.85c6b2p-8,  -0x1.7c65dap-1,
    -0x1.44e6b4p-2, -0x1.3eb5c6p-5, -0x1.87646ep-2, 0x1.5d7d16p-3,  0x1.f703bep-5,
    0x1.5f9074p-8,  0x1.161766p-3,  -0x1.d175a4p-7, -0x1.290034p-8, -0x1.25392p-12,
};
inline constexpr std::array tanh_f16{
    Pieces{16, 0x1.8c8b44p+1, 0, 5, {}, tanh_f16_16},
    Pieces{4, 0x1.656042p-1, 0, 5, {}, tanh_f16_4},
};
inline constexpr Piecewise tanh{tanh_bf16, tanh_f16, {}, {}};

} // namespace lanewise::math::coefficients
