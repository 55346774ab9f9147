#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Within 4 ULP, or for x < -1 within the unit roundoff.
Value gelu_erf(Value x, Precision precision);
Value gelu_tanh(Value x, Precision precision);

Value gelu_erf_derivative(Value x, Precision precision);
Value gelu_tanh_derivative(Value x, Precision precision);

} // namespace lanewise::math
