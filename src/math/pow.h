#pragma once

#include "math/format.h"

namespace lanewise::math {

/// alpha x^y within 4 ULP, with the special cases of C99 Annex F. An alpha of 0 gives a zero for an
/// infinite power too. A y that is a constant must be one of which `is_short_power` holds.
Value pow(Value x, Value alpha, Value y, Precision precision);

/// dy alpha y x^(y - 1), but 0 for a constant y of 0.
Value pow_gradient(Value x, Value alpha, Value y, Value dy, Precision precision);

/// dy x^y log(x), but 0 where x is 0 and y is not negative.
Value pow_gradient_by_exponent(Value x, Value y, Value dy, Precision precision);

/// Whether a few products, quotients and a root give this power and its derivative.
bool is_short_power(double alpha, double y);

} // namespace lanewise::math
