// Polynomials, whole and in pieces. tools/coefficients fits them.
#pragma once

#include "jit/ir/value.h"
#include "math/precision.h"

#include <array>
#include <span>

namespace lanewise::math {

using jit::Value;

/// Adding this to an f32 below 2^22 rounds it to an integer, which the sum holds in its low bits.
inline constexpr double integer_shifter = 0x1.8p23;

/// The constant term comes first.
using Coefficients = std::span<const double>;

/// One approximation, fitted once for each precision.
struct Tiers {
    Coefficients full;
    Coefficients half;

    Coefficients operator[](Precision precision) const {
        return precision == Precision::half ? half : full;
    }
};

/// The polynomial at `x * factor`. The factor is a power of two, and costs nothing.
Value polynomial(Coefficients coefficients, Value x, double factor = 1);

/// Piece k is a polynomial in x - centre[k], for the x at which x * density rounds to k.
struct Pieces {
    int count;
    double density;
    Tiers rows; ///< Of `count` entries each: the centres, then the coefficients by rising power.
};

/// Takes the first of `choices` that the target can look up. x must lie within its pieces.
Value piecewise(std::span<const Pieces> choices, Value x, Precision precision);

} // namespace lanewise::math
