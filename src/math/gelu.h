#pragma once

#include "math/polynomial.h"

namespace lanewise::math {

/// Within 4 ULP, or for x < -1 within 2^-24.
Value gelu_erf(Value x, Precision precision);

Value gelu_erf_derivative(Value x, Precision precision);

} // namespace lanewise::math
