#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Within 4 ULP. A subnormal result may be zero.
Value sigmoid(Value x, Precision precision);

/// factor * sigmoid(x), at the cost of the sigmoid alone.
Value times_sigmoid(Value factor, Value x, Precision precision);

/// rate^2 times the sigmoid's derivative at rate * x, for a rate of 1 or 2.
Value bell(Value x, double rate, Precision precision);

Value sigmoid_derivative(Value x, Precision precision);

/// x sigmoid(alpha x), within 4 ULP for alpha x as rounded. An alpha of 0 must be a constant.
Value swish(Value x, Value alpha, Precision precision);

Value swish_derivative(Value x, Value alpha, Precision precision);

} // namespace lanewise::math
