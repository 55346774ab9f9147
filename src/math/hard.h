#pragma once

#include "math/format.h"

namespace lanewise::math {

// An alpha of 0 must be a constant.

/// alpha x + beta, rounded once, and clamped to [0, 1].
Value hardsigmoid(Value x, Value alpha, Value beta);
Value hardsigmoid_derivative(Value x, Value alpha, Value beta);

/// x hardsigmoid(x)
Value hardswish(Value x, Value alpha, Value beta);
Value hardswish_derivative(Value x, Value alpha, Value beta);

} // namespace lanewise::math
