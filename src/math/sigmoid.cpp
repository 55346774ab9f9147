// sigmoid(x) = 1 / (1 + e) with e = exp(-x), which cancels on neither side.
// Its derivative is e / (1 + e)^2 with e = exp(-|x|); s (1 - s) would lose the upper tail.
// That of swish is (1 + e (1 + t)) / (1 + e)^2, with t = alpha x and e = exp(-t).
#include "math/sigmoid.h"

#include "math/exp.h"

namespace lanewise::math {
namespace {

/// Expanded, because squaring 1 + e would double its rounding error.
Value square_of_one_plus(Value e) { return fma(e, e + 2, 1); }

Value gate_of(Value x, Value alpha) { return times(alpha, finite_for(alpha, x)); }

} // namespace

Value sigmoid(Value x, Precision precision) { return times_sigmoid(constant(x, 1), x, precision); }

Value times_sigmoid(Value factor, Value x, Precision precision) {
    return quotient(factor, one_plus_exp_of_minus(x, precision), precision);
}

Value sigmoid_derivative(Value x, Precision precision) {
    const Value e = decay(x, 1, precision);
    return quotient(e, square_of_one_plus(e), precision);
}

Value swish(Value x, Value alpha, Precision precision) {
    const Value t = gate_of(x, alpha);
    // Where the sigmoid is 0, x must be finite.
    const Value finite_x =
        known(alpha) == 1 ? max(-overflows(x), x) : select(t < -overflows(x), 0, x);
    return times_sigmoid(finite_x, t, finer(precision));
}

Value swish_derivative(Value x, Value alpha, Precision precision) {
    // Here e is finite and its square is not, which gives the limit.
    const double lowest = -0.75 * overflows(x);
    const Value t = clamp(gate_of(x, alpha), lowest, saturates(x));
    // The numerator crosses zero, so a rough e will not do for 16 bits either.
    const Value e = flushing_exp(t, -1, Unbounded::neither, Precision::full);
    const Value numerator = fma(e, 1 + t, 1);
    return quotient(numerator, square_of_one_plus(e), precision);
}

} // namespace lanewise::math
