#pragma once

#include "math/polynomial.h"

namespace lanewise::math {

/// Within 4 ULP. A result below 2^-126 may be zero.
Value sigmoid(Value x, Precision precision);

/// factor * sigmoid(x), at the cost of the sigmoid alone.
Value times_sigmoid(Value factor, Value x, Precision precision);

Value sigmoid_derivative(Value x, Precision precision);

} // namespace lanewise::math
