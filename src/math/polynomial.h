// Polynomials. tools/coefficients fits them.
#pragma once

#include "math/format.h"

#include <array>
#include <span>

namespace lanewise::math {

/// One approximation, fitted once for each tier of precision that uses it.
template <class Fit>
struct Tiers {
    Fit bf16;
    Fit f16;
    Fit f32;
    Fit f64;

    Fit operator()(Value like, Precision precision = Precision::full) const {
        if (!is_rough(precision)) return by_type(like, f32, f64);
        return precision == Precision::bf16 ? bf16 : f16;
    }
};

/// The constant term comes first.
using Coefficients = std::span<const double>;
using Table = Tiers<Coefficients>;

/// Asks for each coefficient as it is needed, so that none waits in a register.
template <class Coefficient>
Value horner(size_t count, Value x, Coefficient coefficient) {
    Value sum = coefficient(count - 1);
    for (size_t power = count - 1; power-- > 0;) sum = fma(sum, x, coefficient(power));
    return sum;
}

/// P(rate * x). The rate goes into the coefficients, exactly if it is a power of two.
Value polynomial(Coefficients p, Value x, double rate = 1);

/// (P(rate * x) - P(0)) / x
Value higher_terms(Coefficients p, Value x, double rate = 1);

/// factor * P(rate * x), where P(0) is 1. Only the last rounding is as large as the result.
inline Value times_polynomial(Value factor, Coefficients p, Value x, double rate = 1) {
    const Value rest = higher_terms(p, x, rate);
    return fma(factor * x, rest, factor);
}

} // namespace lanewise::math
