#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Within 4 ULP, and exactly odd.
Value erf(Value x, Precision precision);

Value erf_derivative(Value x, Precision precision);

} // namespace lanewise::math
