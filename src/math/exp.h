#pragma once

#include "math/polynomial.h"
#include "math/scientific.h"

namespace lanewise::math {

// A rate is ln 2, or a power of two of either sign, and costs nothing.

/// Within 2 ULP, subnormal results included.
Value exp(Value x, Precision precision);
Value exp2(Value x, Precision precision);

/// factor * exp(rate * x) over the whole range.
Value times_exp(const Factor &factor, Value x, double rate, Precision precision);

/// The low word is within an ULP of the high one.
struct TwoWords {
    Value high;
    Value low;
};

/// factor * 2^(y x), without rounding that product, which must be below 2^15 in size.
Value times_exp2_of_product(const Factor &factor, Value y, TwoWords x, Precision precision);

// The cores that activations build on. Each keeps NaN, and may give zero for a subnormal result
// and infinity from half the largest number on.

/// The ends of its range that an exponent may pass.
enum class Unbounded : uint8_t { neither, below, both };

/// exp(rate * x). An end that is not unbounded is `vanishes` or `overflows`, at the furthest.
Value flushing_exp(Value x, double rate, Unbounded ends, Precision precision);

/// exp(-rate * |x|), for a positive rate.
inline Value decay(Value x, double rate, Precision precision) {
    return flushing_exp(abs(x), -rate, Unbounded::below, precision);
}

/// 2^octaves (addend + exp(-x)), for x between -`overflows` and `saturates`, and a scale that keeps
/// it normal. The sum costs no rounding of its own.
Value scaled_sum_with_exp_of_minus(Value x, double addend, int octaves, Precision precision);

Value one_plus_exp_of_minus(Value x, Precision precision);

/// The exponents at which `flushing_exp` is exactly zero, and infinite.
double vanishes(Value like);
inline double overflows(Value like) { return by_type(like, 89, 710); }
/// From here on, x exp(-x) is lost beside 1.
inline double saturates(Value like) { return by_type(like, 21, 44); }
/// Up to here, exp and its reciprocal are well within the normal range.
inline double moderate_exponent(Value like) { return by_type(like, 80, 700); }

/// With one word, the remainder is off by n times the rounding error of ln 2.
enum class Ln2 : uint8_t { one_word, two_words };

constexpr Ln2 ln2_for(Precision precision) {
    return is_rough(precision) ? Ln2::one_word : Ln2::two_words;
}

/// rate * x = n ln 2 + rate * remainder, for the multiple n of a step that is nearest.
struct Octaves {
    /// The step is 1 / steps_per_octave. `shifted` holds n / step + bias in its low bits.
    Octaves(Value x, double rate, Ln2 words, int bias, int steps_per_octave = 1);

    /// Of y x ln 2.
    Octaves(Value y, TwoWords x, int steps_per_octave);

    /// The number whose exponent field is n + bias.
    Value power() const { return shifted << fraction_bits(shifted); }

    Value shifted;
    Value n;
    Value remainder;
};

} // namespace lanewise::math
