#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Within 4 ULP, exactly odd, and never beyond 1.
Value tanh(Value x, Precision precision);

Value tanh_derivative(Value x, Precision precision);

} // namespace lanewise::math
