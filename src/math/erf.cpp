// erf |x| is a polynomial in pieces, of which the first has no constant term.
// The derivative is a multiple of exp(-x^2), which needs the rounding error of the square too.
#include "math/erf.h"

#include "math/coefficients/erf.h"
#include "math/exp.h"

namespace lanewise::math {

Value erf(Value x, Precision precision) {
    const Value magnitude = pick(coefficients::erf, x, precision)->of_magnitude(x);
    return magnitude | sign_bit(x);
}

Value erf_derivative(Value x, Precision precision) {
    constexpr double peak = 2 * std::numbers::inv_sqrtpi;
    if (is_rough(precision)) return peak * flushing_exp(x * x, -1, Unbounded::below, precision);
    constexpr double long_vanished = 32;
    const Value a = min(long_vanished, abs(x)), square = a * a;
    const Value e = flushing_exp(square, -1, Unbounded::below, Precision::fine);
    return e * fnma(fms(a, a, square), peak, peak);
}

} // namespace lanewise::math
