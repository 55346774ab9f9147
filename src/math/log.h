#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Within 2 ULP. The others are within 4.
Value log(Value x, Precision precision);
Value log2(Value x, Precision precision);
Value log10(Value x, Precision precision);
Value log1p(Value x, Precision precision);

/// For x above -1 and below 2^126 alone; a zero may lose its sign.
Value moderate_log1p(Value x, Precision precision);

/// A logarithm of x, from one that is right wherever x is positive and finite.
Value with_log_limits(Value x, Value logarithm);

} // namespace lanewise::math
