// With |x| = n ln 2 + r, the addition formulas give both functions from short polynomials for sinh
// r and cosh r, because sinh and cosh of n ln 2 are (2^n -+ 2^-n) / 2. There is no division.
#include "math/hyperbolic.h"

#include "math/coefficients/hyperbolic.h"
#include "math/exp.h"

namespace lanewise::math {
namespace {

Value sinh_or_cosh(Value x, bool is_sinh, Precision precision) {
    const Value a = abs(x), is_huge = exceeds(a, moderate_exponent(x));
    const Octaves octaves(a, 1, ln2_for(precision), exponent_bias(x) - 1);
    const Value r = octaves.remainder, z = r * r;
    const Value sinh_r = times_polynomial(r, coefficients::sinh_ratio(x, precision), z);
    const Value cosh_r_excess = z * higher_terms(coefficients::cosh(x, precision), z);

    const Value rising = octaves.power();
    const Value falling = int_sub(int_add(constant(x, 0.5), constant(x, 0.5)), rising);
    const Value odd = rising - falling, even = rising + falling;
    const Value same = is_sinh ? odd : even, other = is_sinh ? even : odd;
    return select_rare(is_huge, times_exp(Factor::moderate(constant(x, 0.5)), a, 1, precision),
                       same + fma(same, cosh_r_excess, other * sinh_r));
}

} // namespace

Value sinh(Value x, Precision precision) {
    const Value magnitude = sinh_or_cosh(x, true, precision);
    return magnitude | sign_bit(x);
}

Value cosh(Value x, Precision precision) { return sinh_or_cosh(x, false, precision); }

} // namespace lanewise::math
