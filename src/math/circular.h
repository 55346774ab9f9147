#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Each is within 4 ULP for every finite x. sin and cos are never beyond 1.
Value sin(Value x, Precision precision);
Value cos(Value x, Precision precision);
Value tan(Value x, Precision precision);

Value cos_derivative(Value x, Precision precision);
Value tan_derivative(Value x, Precision precision);

} // namespace lanewise::math
