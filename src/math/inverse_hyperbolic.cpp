// Each is the logarithm of something that may be close to 1, so each forms the excess over 1
// without cancelling, and takes log1p.
#include "math/inverse_hyperbolic.h"

#include "math/log.h"

#include <numbers>

namespace lanewise::math {
namespace {

/// From here on, 1 is lost beside x^2, which is still far from overflowing.
constexpr double huge = 0x1p60;

Value log_of_twice(Value x, Precision precision) { return log(x, precision) + std::numbers::ln2; }

} // namespace

Value root_of_square_plus(Value x, double offset) {
    return select_rare(exceeds(abs(x), huge), abs(x), sqrt(fma(x, x, offset)));
}

Value asinh(Value x, Precision precision) {
    const Value a = abs(x), is_huge = exceeds(a, huge);
    const Value excess = fma(a, quotient(a, 1 + sqrt(fma(a, a, 1)), precision), a);
    const Value magnitude =
        select_rare(is_huge, log_of_twice(a, precision), moderate_log1p(excess, precision));
    return magnitude | sign_bit(x);
}

Value acosh(Value x, Precision precision) {
    const Value is_extreme = is_outside(x, 1, huge);
    const Value root = sqrt(fms(x, x, 1));
    return select_rare(is_extreme, select(x < 1, not_a_number, log_of_twice(x, precision)),
                       moderate_log1p(root + (x - 1), precision));
}

Value atanh(Value x, Precision precision) {
    const Value a = abs(x), is_extreme = a >= 1;
    const Value inside = 0.5 * moderate_log1p(quotient(a + a, 1 - a, precision), precision);
    const Value magnitude = select_rare(is_extreme, select(a > 1, not_a_number, infinity), inside);
    return magnitude | sign_bit(x);
}

} // namespace lanewise::math
