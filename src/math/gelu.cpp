// gelu(x) = max(x, 0) - a Q(a), where a = |x| and Q is the upper tail of the normal distribution.
// The derivative at -a is S(a) = Q(a) - a phi(a), and at a it is 1 - S(a).
//
// Q and S are polynomials in pieces: 32 of degree 4, or 4 of degree 8 and 9. Each is exactly zero
// where a is clamped, so that large and infinite inputs give the limits.
#include "math/gelu.h"

#include "math/coefficients/gelu.h"

namespace lanewise::math {

Value gelu_erf(Value x, Precision precision) {
    const Value a = min(coefficients::normal_tail_limit, abs(x));
    const Value tail = piecewise(coefficients::normal_tail, a, precision);
    return fnma(a, tail, max(0, x));
}

Value gelu_erf_derivative(Value x, Precision precision) {
    const Value a = min(coefficients::gelu_slope_limit, abs(x));
    const Value slope = piecewise(coefficients::gelu_slope, a, precision);
    const Value mirrored = 1 - slope;
    return select(x > 0, mirrored, slope);
}

} // namespace lanewise::math
