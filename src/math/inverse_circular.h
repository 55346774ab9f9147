#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Each is within 4 ULP.
Value asin(Value x, Precision precision);
Value acos(Value x, Precision precision);
Value atan(Value x, Precision precision);

} // namespace lanewise::math
