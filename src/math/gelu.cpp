// gelu(x) = max(x, 0) - a Q(a), where a = |x| and Q is the upper tail of the normal distribution,
// or its approximation by tanh. The derivative at -a is S(a) = Q(a) + a Q'(a), and at a it is
// 1 - S(a).
//
// Q and S are polynomials in pieces. Each is exactly zero where a is clamped, so that large and
// infinite inputs give the limits. At 16-bit precision, a wide look-up can cover the whole
// derivative.
#include "math/gelu.h"

#include "math/coefficients/gelu_erf.h"
#include "math/coefficients/gelu_tanh.h"

namespace lanewise::math {
namespace {

Value gelu(const Piecewise &tails, Value x, Precision precision) {
    const Pieces &tail = *pick(tails, x, precision);
    const Value a = min_magnitude(x, tail.high), q = tail.at(a);
    return fnma(a, q, max(0, x)); // In this order, NaN passes.
}

Value gelu_derivative(const Piecewise &slopes, const Piecewise &tail_slopes, Value x,
                      Precision precision) {
    if (const Pieces *whole = pick(slopes, x, precision)) return whole->clamped(x);
    const Value slope = pick(tail_slopes, x, precision)->of_magnitude(x), mirrored = 1 - slope;
    return select(x > 0, mirrored, slope);
}

} // namespace

Value gelu_erf(Value x, Precision precision) {
    return gelu(coefficients::gelu_erf_tail, x, precision);
}

Value gelu_tanh(Value x, Precision precision) {
    return gelu(coefficients::gelu_tanh_tail, x, precision);
}

Value gelu_erf_derivative(Value x, Precision precision) {
    return gelu_derivative(coefficients::gelu_erf_slope, coefficients::gelu_erf_tail_slope, x,
                           precision);
}

Value gelu_tanh_derivative(Value x, Precision precision) {
    return gelu_derivative(coefficients::gelu_tanh_slope, coefficients::gelu_tanh_tail_slope, x,
                           precision);
}

} // namespace lanewise::math
