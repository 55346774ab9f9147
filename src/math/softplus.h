#pragma once

#include "math/polynomial.h"

namespace lanewise::math {

/// log(1 + exp(alpha x)) / alpha, within 4 ULP for alpha x as rounded. Where the logarithm is below
/// 2^-126, the result may be zero.
Value softplus(Value x, Value alpha, Precision precision);

Value softplus_gradient(Value x, Value alpha, Value dy, Precision precision);

} // namespace lanewise::math
