#pragma once

#include "math/format.h"

namespace lanewise::math {

/// log(1 + exp(alpha x)) / alpha, within 4 ULP for alpha x as rounded. Where the logarithm is
/// subnormal, the result may be zero.
Value softplus(Value x, Value alpha, Precision precision);

} // namespace lanewise::math
