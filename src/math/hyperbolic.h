#pragma once

#include "math/format.h"

namespace lanewise::math {

/// Within 4 ULP, up to where they overflow.
Value sinh(Value x, Precision precision);
Value cosh(Value x, Precision precision);

} // namespace lanewise::math
