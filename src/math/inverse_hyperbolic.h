#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Each is within 4 ULP.
Value asinh(Value x, Precision precision);
Value acosh(Value x, Precision precision);
Value atanh(Value x, Precision precision);

/// sqrt(x^2 + offset) for an offset of 1 or -1, without overflow on the way.
Value root_of_square_plus(Value x, double offset);

} // namespace lanewise::math
