// tanh(softplus(x)) = s / (s^2 + 1/4), with s = exp(-x) + 1/2.
//
// The derivative is (h^2 + h + x (e^2 + e)) / (h + 1)^2, with e = exp(x) and h = e + e^2 / 2.
#include "math/mish.h"

#include "math/coefficients/mish.h"
#include "math/exp.h"

#include <cmath>

namespace lanewise::math {

Value mish(Value x, Precision precision) {
    x = max(-overflows(x), x);
    if (is_rough(precision) && x.target().has_reciprocal) {
        const Value s = flushing_exp(x, -1, Unbounded::below, precision) + 0.5;
        return x * reciprocal(fma(reciprocal(s), 0.25, s));
    }
    // Scaled so that the square overflows, which gives zero, just where the quotient would be
    // subnormal.
    const int octaves = (3 - exponent_bias(x)) / 2;
    const double unit = std::ldexp(1, octaves);
    const Value s =
        scaled_sum_with_exp_of_minus(min(saturates(x), x), 0.5, octaves, finer(precision));
    // As a product, this would compete for the multipliers.
    const Value numerator = int_add(s, int_sub(constant(x, unit), constant(x, 1)));
    return x * (numerator / fma(s, s, unit * unit / 4));
}

Value mish_derivative(Value x, Precision precision) {
    if (const Pieces *pieces = pick(coefficients::mish_slope, x, precision))
        return pieces->clamped(x);
    x = clamp(x, vanishes(x), saturates(x));
    // The numerator crosses zero, which a rough e would miss.
    const Value e = flushing_exp(x, 1, Unbounded::neither, Precision::full);
    const Value h = fma(e * 0.5, e, e);
    const Value numerator = fma(h, h, fma(x, fma(e, e, e), h));
    return numerator / fma(h, h, fma(h, 2, 1));
}

} // namespace lanewise::math
