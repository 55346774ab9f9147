// What formulas need to know about f32 and f64. Each function answers for the type of its value.
#pragma once

#include "jit/ir/value.h"
#include "math/precision.h"

#include <limits>

namespace lanewise::math {

using jit::Value;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class T>
T by_type(Value like, T f32, T f64) {
    return is_wide(like.type()) ? f64 : f32;
}

inline int fraction_bits(Value like) { return by_type(like, 23, 52); }
inline int exponent_bias(Value like) { return by_type(like, 127, 1023); }
inline double least_normal(Value like) { return by_type(like, 0x1p-126, 0x1p-1022); }

/// Adding this to a much smaller number rounds it to an integer, which the sum holds in its low
/// bits.
inline double integer_shifter(Value like) { return by_type(like, 0x1.8p23, 0x1.8p52); }

/// Whether x is NaN or lies outside [low, high), for positive bounds. One comparison of the bits.
inline Value is_outside(Value x, double low, double high) {
    const Value to_lowest = int_sub(constant(x, -0.0), constant(x, low));
    const Value last = int_sub(constant(x, high), constant_bits(x, 1));
    return int_greater(int_add(x, to_lowest), int_add(last, to_lowest));
}

/// Whether a, which is not negative, is NaN or above the bound. The cheapest to test as rare.
inline Value exceeds(Value a, double bound) { return int_greater(a, constant(a, bound)); }

/// Keeps NaN.
inline Value clamp(Value x, jit::Term low, jit::Term high) { return min(high, max(low, x)); }

/// A product that costs nothing if the factor is known to be 1.
inline Value times(Value factor, Value x) { return known(factor) == 1 ? x : factor * x; }

/// a / b, by an estimate of 1 / b where that will do. The estimate may overflow or underflow alone.
inline Value quotient(jit::Term a, Value b, Precision precision) {
    if (!is_rough(precision) || !b.target().has_reciprocal) return a / b;
    return times(a.value.builder ? a.value : constant(b, a.number), reciprocal(b));
}

} // namespace lanewise::math
