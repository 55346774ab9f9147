#pragma once

#include "math/format.h"

namespace lanewise::math {

/// x = n pi/2 + remainder, for the integer n that is nearest, and for every finite x.
struct Quadrant {
    /// The remainder has two rounding errors, or at fine precision one. It keeps the sign of a
    /// zero.
    Quadrant(Value x, Precision precision);

    Value is_odd() const { return any_bits(index, 1); }

    Value index; ///< Holds n mod 4 in its low bits.
    Value remainder;
};

} // namespace lanewise::math
