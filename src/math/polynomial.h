// Polynomials, whole and in pieces. tools/coefficients fits them.
#pragma once

#include "math/format.h"

#include <array>
#include <span>

namespace lanewise::math {

/// One approximation, fitted once for each tier of precision.
template <class Fit>
struct Tiers {
    Fit half;
    Fit f32;
    Fit f64;

    Fit operator()(Value like, Precision precision = Precision::full) const {
        return precision == Precision::half ? half : by_type(like, f32, f64);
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

/// Piece k is a polynomial in a - centre[k], for the a at which a * density rounds to k.
struct Pieces {
    int count;
    double density;
    double limit;      ///< Where the last piece ends, with exactly the function's limit.
    Coefficients rows; ///< Of `count` entries each: the centres, then the coefficients by power.
};

/// The choices of a tier have ever fewer pieces.
using Piecewise = Tiers<std::span<const Pieces>>;

struct PiecewiseResult {
    Value a; ///< |x|, but no more than the limit.
    Value value;
};

/// A function of |x| that reaches a limit, in as many pieces as the target can look up.
PiecewiseResult piecewise(const Piecewise &function, Value x, Precision precision);

} // namespace lanewise::math
