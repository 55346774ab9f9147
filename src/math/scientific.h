// Numbers taken apart into a mantissa near 1 and a power of two, and put together again.
#pragma once

#include "math/format.h"

#include <numbers>

namespace lanewise::math {

/// x = mantissa * 2^n, with the mantissa in [lowest, 2 lowest).
struct Scientific {
    static constexpr double centred = std::numbers::sqrt2 / 2;

    /// For a positive normal x.
    explicit Scientific(Value x, double lowest = centred);
    /// For subnormal x too, which `is_rare` must cover.
    Scientific(Value x, Value is_rare, double lowest = centred);

    /// n * rate + addend
    Value scaled_exponent(double rate, jit::Term addend) const {
        return fma(count, unit * rate, addend);
    }

    Value above_lowest; ///< The bits of x, less those of `lowest`.
    Value field;        ///< n, in the place of the exponent field. Only for a normal x.
    Value mantissa;
    Value count; ///< n / unit
    double unit;
};

/// Whether x is anything but a positive normal number.
inline Value is_abnormal(Value x) { return is_outside(x, least_normal(x), infinity); }

/// A multiplier of any size, kept apart so that a product with it cannot overflow on the way.
struct Factor {
    /// For a number that is near 1 already.
    static Factor moderate(Value mantissa) { return {mantissa, constant(mantissa, 0)}; }
    static Factor of(Value x);

    Factor operator*(const Factor &other) const {
        return {times(mantissa, other.mantissa), exponent + other.exponent};
    }

    Value mantissa; ///< Zero, infinite or NaN where the number is.
    Value exponent;
};

/// value * 2^n, rounded once, for a value near 1 and any integer n.
Value times_power_of_two(Value value, Value n);

} // namespace lanewise::math
