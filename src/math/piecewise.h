// Polynomials in pieces, whose coefficients come from look-ups. tools/coefficients fits them.
#pragma once

#include "math/polynomial.h"

namespace lanewise::math {

/// Piece k serves the x at which x * density rounds to k, modulo their count.
struct Pieces {
    int count;
    double density;
    double low; ///< The span. Where a function reaches a limit, that is its value at the end.
    double high;
    Coefficients centres; ///< Each piece is a polynomial in x less its centre; in x, if empty.
    Coefficients rows;    ///< Of `count` entries each, by rising power.

    /// For x within the span.
    Value at(Value x) const;
    Value clamped(Value x) const { return at(clamp(x, low, high)); }
    Value of_magnitude(Value x) const { return at(min(high, abs(x))); }
};

/// The choices of a tier have ever fewer pieces, and ever higher degrees.
using Piecewise = Tiers<std::span<const Pieces>>;

/// The first choice that the target can look up in one step. Null if the tier has none.
const Pieces *pick(const Piecewise &function, Value like, Precision precision);

} // namespace lanewise::math
