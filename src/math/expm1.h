#pragma once

#include "math/format.h"

namespace lanewise::math {

/// exp(x) - 1, within 4 ULP.
Value expm1(Value x, Precision precision);

/// factor * expm1(x), which overflows only if the result does.
Value times_expm1(Value factor, Value x, Precision precision);

/// expm1(-|x|). It may lose NaN, and the sign of a zero.
Value expm1_of_minus_magnitude(Value x, Precision precision);

} // namespace lanewise::math
