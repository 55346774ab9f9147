#pragma once

#include "math/format.h"

namespace lanewise::math {

/// x tanh(softplus(x)), within 4 ULP.
Value mish(Value x, Precision precision);

Value mish_derivative(Value x, Precision precision);

} // namespace lanewise::math
