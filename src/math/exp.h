#pragma once

#include "math/polynomial.h"

namespace lanewise::math {

/// Within 2 ULP, subnormal results included.
Value exp(Value x, Precision precision);

// The cores that other functions build on. Each keeps NaN, and may give zero below 2^-126.
// A rate is a power of two of either sign, and costs nothing.

/// exp(-rate * |x|), for a positive rate.
Value decay(Value x, double rate, Precision precision);

/// exp(-|x|), with half the error of full precision.
Value fine_decay(Value x);

/// 1 + exp(-x), which may be infinite from 2^127 on.
Value one_plus_exp_of_minus(Value x, Precision precision);

/// rate * x = n ln 2 + rate * remainder, for the multiple n of a step that is nearest.
struct Octaves {
    /// The step is 1 / steps_per_octave. `shifted` holds n / step + bias in its low bits.
    Octaves(Value x, double rate, Precision precision, int bias, int steps_per_octave = 1);

    /// The number whose exponent field is n + bias.
    Value power() const { return shifted << 23; }

    Value shifted;
    Value n;
    Value remainder;
};

inline constexpr int exponent_bias = 127;

} // namespace lanewise::math
