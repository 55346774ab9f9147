// sigmoid(x) = 1 / (1 + e) with e = exp(-x), which cancels on neither side.
// Its derivative is e / (1 + e)^2 with e = exp(-|x|); s (1 - s) would lose the upper tail.
// That of swish is (1 + e (1 + t)) / (1 + e)^2, with t = alpha x and e = exp(-t). Its numerator
// crosses zero, which a rough e would miss, so 16-bit precision takes polynomials in pieces where
// look-ups are wide.
#include "math/sigmoid.h"

#include "math/coefficients/swish.h"
#include "math/exp.h"

namespace lanewise::math {
namespace {

/// Expanded, because squaring 1 + e would double its rounding error.
Value square_of_one_plus(Value e) { return fma(e, e + 2, 1); }

} // namespace

Value sigmoid(Value x, Precision precision) { return times_sigmoid(constant(x, 1), x, precision); }

Value times_sigmoid(Value factor, Value x, Precision precision) {
    return quotient(factor, one_plus_exp_of_minus(x, precision), precision);
}

Value bell(Value x, double rate, Precision precision) {
    const double unit = 1 / (rate * rate);
    if (is_rough(precision) && x.target().has_reciprocal) {
        const Value e = flushing_exp(x, rate, Unbounded::both, precision), sum = e + reciprocal(e);
        return reciprocal(rate == 1 ? sum + 2 : fma(sum, unit, 2 * unit));
    }
    const Value e = decay(x, rate, precision);
    return e / (rate == 1 ? square_of_one_plus(e) : fma(e, fma(e, unit, 2 * unit), unit));
}

Value sigmoid_derivative(Value x, Precision precision) { return bell(x, 1, precision); }

Value swish(Value x, Value alpha, Precision precision) {
    if (known(alpha) == 0) return 0.5 * x;
    // Where the sigmoid is 0, x must be finite.
    if (known(alpha) == 1) {
        x = max(-overflows(x), x);
        return times_sigmoid(x, x, precision);
    }
    // With x and t unrelated, their worst roundings can meet.
    const Value t = alpha * x;
    return times_sigmoid(select(t < -overflows(x), 0, x), t, finer(precision));
}

Value swish_derivative(Value x, Value alpha, Precision precision) {
    if (known(alpha) == 0) return select(is_nan(x), x, 0.5);
    if (const Pieces *pieces = pick(coefficients::swish_slope, x, precision))
        return pieces->clamped(times(alpha, x));
    // Here e is finite and its square is not, which gives the limit.
    const double lowest = -0.75 * overflows(x);
    const Value t = clamp(times(alpha, x), lowest, saturates(x));
    const Value e = flushing_exp(t, -1, Unbounded::neither, Precision::full);
    const Value numerator = fma(e, 1 + t, 1);
    return numerator / square_of_one_plus(e);
}

} // namespace lanewise::math
