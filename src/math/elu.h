#pragma once

#include "math/format.h"

namespace lanewise::math {

/// x above zero, and alpha expm1(x) elsewhere. Within 4 ULP, like the other two.
Value elu(Value x, Value alpha, Precision precision);
Value elu_derivative(Value x, Value alpha, Precision precision);

/// A fixed multiple of an elu with a fixed alpha.
Value selu(Value x, Precision precision);
Value selu_derivative(Value x, Precision precision);

/// x above zero, and alpha expm1(x / alpha) elsewhere.
Value celu(Value x, Value alpha, Precision precision);
Value celu_derivative(Value x, Value alpha, Precision precision);

} // namespace lanewise::math
