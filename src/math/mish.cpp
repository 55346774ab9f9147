// With e = exp(x) and n = e (e + 2), tanh(softplus(x)) = n / (n + 2).
//
// That rounds too often for 4 ULP. Written as m - m min(e^2 + e, 2) / (n + 2) with m = min(e, 1),
// the roundings fall on a term that is small in both tails.
// The derivative is (n (n + 2) + 4 x (e^2 + e)) / (n + 2)^2.
#include "math/mish.h"

#include "math/exp.h"

namespace lanewise::math {

Value mish(Value x, Precision precision) {
    const Value e = flushing_exp(min(saturates(x), x), 1, Unbounded::below, finer(precision));
    // A subnormal e has too few bits, and an infinite x would give NaN.
    const Value finite_below = select(e < least_normal(x), 0, x);
    if (precision == Precision::half) {
        const Value n = e * (e + 2);
        return finite_below * quotient(n, n + 2, precision);
    }
    const Value numerator = min(2, fma(e, e, e)), shortfall = numerator / fma(e, e + 2, 2);
    const Value m = min(1, e);
    return finite_below * fnma(m, shortfall, m);
}

Value mish_derivative(Value x, Precision precision) {
    x = clamp(x, vanishes(x), saturates(x));
    // The numerator crosses zero, so a rough e will not do for 16 bits either.
    const Value e = flushing_exp(x, 1, Unbounded::neither, Precision::full);
    const Value half_n = e * fma(e, 0.5, 1), root = half_n + 1;
    const Value numerator = fma(half_n, root, x * fma(e, e, e));
    return quotient(numerator, root * root, precision);
}

} // namespace lanewise::math
