// Written by tools/coefficients/generate.py. Do not edit.
#pragma once

#include "math/polynomial.h"

namespace lanewise::math::coefficients {

/// In falling parts.
inline constexpr std::array half_pi_f32{0x1.921fb4p+0, 0x1.4442dp-24, 0x1.846988p-48};
/// In falling parts.
inline constexpr std::array half_pi_f64{0x1.921fb54442d18p+0, 0x1.1a62633145c06p-54,
                                        0x1.c1cd129024e08p-107};
inline constexpr Table half_pi{half_pi_f32, half_pi_f32, half_pi_f64};

/// Each row is a word, with an entry for each of 16 groups.
inline constexpr std::array two_over_pi_f32{
    0x0p+0,         0x1.44p-15,     0x1.45f2p-7,    0x1.45f306p+1,  0x1.f306dcp+1,  0x1.06dc9cp+1,
    0x1.b9391p+0,   0x1.391054p+0,  0x1.1054a4p+0,  0x1.529fcp-2,   0x1.4fe138p-1,  0x1.f84eaep+1,
    0x1.3abe88p-1,  0x1.5f47d4p+0,  0x1.a3ea68p+1,  0x1.ea69bap+1,  0x1.45f306p-23, 0x1.f306dcp-23,
    0x1.06dc9cp-23, 0x1.b9391p-24,  0x1.391054p-24, 0x1.1054a4p-24, 0x1.529fcp-26,  0x1.4fe138p-25,
    0x1.f84eaep-23, 0x1.3abe88p-25, 0x1.5f47d4p-24, 0x1.a3ea68p-23, 0x1.ea69bap-23, 0x1.a6eep-25,
    0x1.bb81b6p-23, 0x1.81b6c4p-23, 0x1.b9391p-48,  0x1.391054p-48, 0x1.1054a4p-48, 0x1.529fcp-50,
    0x1.4fe138p-49, 0x1.f84eaep-47, 0x1.3abe88p-49, 0x1.5f47d4p-48, 0x1.a3ea68p-47, 0x1.ea69bap-47,
    0x1.a6eep-49,   0x1.bb81b6p-47, 0x1.81b6c4p-47, 0x1.b6c52ap-47, 0x1.8a5664p-48, 0x1.2b3278p-47,
    0x1.529fcp-74,  0x1.4fe138p-73, 0x1.f84eaep-71, 0x1.3abe88p-73, 0x1.5f47d4p-72, 0x1.a3ea68p-71,
    0x1.ea69bap-71, 0x1.a6eep-73,   0x1.bb81b6p-71, 0x1.81b6c4p-71, 0x1.b6c52ap-71, 0x1.8a5664p-72,
    0x1.2b3278p-71, 0x1.327886p-71, 0x1.e21c8p-73,  0x1.0e4104p-72,
};
/// Each row is a word, with an entry for each of 16 groups.
inline constexpr std::array two_over_pi_f64{
    0x0p+0,
    0x1.9836e4e441529p+1,
    0x1.d5f47d4d377p-1,
    0x1.4acc9e21c8208p-2,
    0x1.163abdebbc561p+1,
    0x1.1b8e909374b8p-1,
    0x1.25dd413a32438p+0,
    0x1.deb1cb129a73ep+1,
    0x1.1afa975da242p-2,
    0x1.c7026b45f7e41p+1,
    0x1.1d639835339f4p+1,
    0x1.17e2ef7e4a0ecp-1,
    0x1.897ffde05980fp+1,
    0x1.e2316b414da3ep+0,
    0x1.67ecf27cb09b7p+1,
    0x1.8fd9a797fa8b4p-1,
    0x1.45f306dc9c882p-52,
    0x1.f84eafa3ea69bp-52,
    0x1.b6c52b3278872p-52,
    0x1.fca2c757bd778p-52,
    0x1.6e48dc74849bap-52,
    0x1.924bba827464p-57,
    0x1.fc3bd63962534p-52,
    0x1.d1046bea5d768p-52,
    0x1.d338e04d68befp-52,
    0x1.cc8eb1cc1a99cp-54,
    0x1.3908bf177bf25p-52,
    0x1.ff897ffde0598p-55,
    0x1.de5e2316b414dp-52,
    0x1.b4d9fb3c9f2c2p-53,
    0x1.3d18fd9a797fap-53,
    0x1.d49eeb1faf97cp-53,
    0x1.4a7f09d5f47d4p-105,
    0x1.7036d8a5664f1p-105,
    0x1.07f9458eaf7ap-109,
    0x1.586dc91b8e909p-105,
    0x1.700324977504ep-106,
    0x1.0e7f0ef58e588p-106,
    0x1.cfba208d7d4bap-105,
    0x1.213a671c09ad1p-105,
    0x1.904e64758e60dp-105,
    0x1.f49c845f8bbdcp-107,
    0x1.d8ffc4bffefp-110,
    0x1.fde5e2316b4p-112,
    0x1.47db4d9fb3c9fp-105,
    0x1.b74f463f669e4p-107,
    0x1.16ba93dd63f5ep-106,
    0x1.7b3d0739f78a4p-107,
    0x1.a6ee06db14accp-158,
    0x1.c820ff28b1d5p-162,
    0x1.de2b0db92371dp-158,
    0x1.ba5c00c925dd4p-160,
    0x1.1921cfe1deb1cp-159,
    0x1.4d39f74411afap-158,
    0x1.da24274ce3813p-158,
    0x1.f7e413991d638p-159,
    0x1.339f49c845f8ap-159,
    0x1.c941d8ffc4bffp-158,
    0x1.6603fbcbc4628p-161,
    0x1.4da3eda6cfd9cp-160,
    0x1.6136e9e8c7eccp-160,
    0x1.fea2d7527bac6p-159,
    0x1.2f8bd9e839cfbp-158,
    0x1.292ea6bfb5fbp-159,
    0x1.3c439041fe516p-211,
    0x1.debbc561b7246p-211,
    0x1.09374b8019248p-213,
    0x1.3a32439fc3bcp-216,
    0x1.62534e7dd1046p-212,
    0x1.2ebb4484e99c7p-211,
    0x1.68befc827323ap-212,
    0x1.835339f49c845p-211,
    0x1.bdf9283b1ff89p-211,
    0x1.de05980fef2f1p-211,
    0x1.5a0a6d1f6d367p-211,
    0x1.27cb09b74f463p-211,
    0x1.3cbfd45aea4f6p-212,
    0x1.ebe5f17b3d073p-211,
    0x1.8a5292ea6bfb5p-211,
    0x1.1f8d5d0856033p-211,
};
inline constexpr Table two_over_pi{two_over_pi_f32, two_over_pi_f32, two_over_pi_f64};

} // namespace lanewise::math::coefficients
