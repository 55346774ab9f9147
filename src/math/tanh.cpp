// Let |x| = n ln(2) / 2 + h and c = h coth h, so that exp(2h) = (c + h) / (c - h). Then
//
//     tanh |x| = (m (c + h) + h) / (m (c + h) + c),    m = (2^n - 1) / 2.
//
// One division serves both the exponential and the tanh, and c is only a quadratic in h^2 for f32.
// Near zero m is 0, which leaves h / c and nothing to cancel. The derivative is 4e / (1 + e)^2 with
// e = exp(-2|x|); 1 - tanh^2 would lose the tails.
#include "math/tanh.h"

#include "math/coefficients/tanh.h"
#include "math/exp.h"
#include "math/sigmoid.h"

namespace lanewise::math {
namespace {

Value tanh_of_magnitude(Value x) {
    const double rounds_to_one = by_type(x, 10, 20);
    // A rough ln 2 will do: its error grows with n, but tanh flattens far faster.
    const Octaves octaves(min(rounds_to_one, abs(x)), 2, Ln2::one_word, exponent_bias(x) - 1);
    const Value m = octaves.power() - 0.5, h = octaves.remainder;
    const Value c = polynomial(coefficients::h_coth_h(x), h * h), sum = c + h;
    const Value numerator = fma(m, sum, h);
    return numerator / fma(m, sum, c);
}

} // namespace

Value tanh(Value x, Precision precision) {
    const Pieces *pieces = pick(coefficients::tanh, x, precision);
    const Value magnitude = pieces ? pieces->of_magnitude(x) : tanh_of_magnitude(x);
    return magnitude | sign_bit(x);
}

Value tanh_derivative(Value x, Precision precision) { return bell(x, 2, precision); }

} // namespace lanewise::math
