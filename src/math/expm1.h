#pragma once

#include "math/format.h"

namespace lanewise::math {

/// exp(x) - 1, within 4 ULP.
Value expm1(Value x, Precision precision);

/// factor * expm1(x), which overflows only if the result does.
Value times_expm1(Value factor, Value x, Precision precision);

/// For x <= 0 alone; a zero may lose its sign.
Value expm1_of_negative(Value x, Precision precision);

} // namespace lanewise::math
