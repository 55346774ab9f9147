// expm1(x) = 2^n expm1(r) + (2^n - 1), where x = n ln 2 + r. Near zero n is 0, so nothing cancels.
#include "math/expm1.h"

#include "math/coefficients/expm1.h"
#include "math/exp.h"

namespace lanewise::math {
namespace {

/// expm1(sign * x), for a product between -`saturates` and `moderate_exponent`.
Value moderate_expm1(Value x, double sign, Ln2 words, Precision precision) {
    const Octaves octaves(x, sign, words, exponent_bias(x));
    const Value power = octaves.power(), r = octaves.remainder;
    const Value signed_excess =
        times_polynomial(r, coefficients::expm1_ratio(x, precision), r, sign);
    return sign > 0 ? fma(power, signed_excess, power - 1) : fnma(power, signed_excess, power - 1);
}

} // namespace

Value expm1(Value x, Precision precision) {
    return times_expm1(constant(x, 1), x, precision) | sign_bit(x);
}

Value times_expm1(Value factor, Value x, Precision precision) {
    const Value is_huge = x > moderate_exponent(x);
    return select_rare(
        is_huge, times_exp(Factor::of(factor), x, 1, precision),
        times(factor, moderate_expm1(max(-saturates(x), x), 1, ln2_for(precision), precision)));
}

Value expm1_of_minus_magnitude(Value x, Precision precision) {
    // A rough ln 2 will do: its error grows with n, but exp shrinks far faster.
    return moderate_expm1(min_magnitude(x, saturates(x)), -1, Ln2::one_word, precision);
}

} // namespace lanewise::math
