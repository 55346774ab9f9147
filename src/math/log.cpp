// log(x) = n ln 2 + log(1 + r), where x = 2^n (1 + r) and 1 + r lies between 1/sqrt(2) and sqrt(2).
//
// log(1 + r) = 2 atanh(s) = 2s + s^3 P(s^2), with s = r / (2 + r). As 2s = r - s r, the leading
// term is r itself, and the error of the division falls on a small correction. P is only a
// quadratic in f32. At 16-bit precision, a short polynomial in r needs no division.
#include "math/log.h"

#include "math/coefficients/log.h"
#include "math/scientific.h"

namespace lanewise::math {
namespace {

Value log_of_one_plus(Value r, Precision precision) {
    if (is_rough(precision))
        return times_polynomial(r, coefficients::log_of_mantissa(r, precision), r);
    const Value s = r / (2 + r), z = s * s;
    return fnma(s, fnma(z, higher_terms(coefficients::twice_atanh_ratio(r), z), r), r);
}

} // namespace

Value with_log_limits(Value x, Value logarithm) {
    const Value limit = select(x > 0, x, select(equal(x, 0), -infinity, not_a_number));
    return select_rare(is_abnormal(x), select((x > 0) & (x < infinity), logarithm, limit),
                       logarithm);
}

Value log(Value x, Precision precision) {
    const Scientific parts(x, is_abnormal(x));
    const Value rest = log_of_one_plus(parts.mantissa - 1, precision);
    return with_log_limits(x, parts.scaled_exponent(std::numbers::ln2, rest));
}

Value log2(Value x, Precision precision) {
    const Scientific parts(x, is_abnormal(x));
    const Value rest = log_of_one_plus(parts.mantissa - 1, precision);
    return with_log_limits(x, parts.scaled_exponent(1, rest * std::numbers::log2e));
}

Value log10(Value x, Precision precision) { return log(x, precision) * std::numbers::log10e; }

Value moderate_log1p(Value x, Precision precision) {
    // The rounded sum only picks n. The mantissa comes from x itself.
    const Scientific parts(1 + x);
    const Value down = int_sub(constant(x, 1), parts.field);
    const Value rest = log_of_one_plus(fma(x, down, down - 1), precision);
    return parts.scaled_exponent(std::numbers::ln2, rest);
}

Value log1p(Value x, Precision precision) {
    // Further up, 2^-n is no normal f32.
    const Value is_extreme = is_outside(1 + x, least_normal(x), 0x1p126);
    const Value magnitude = moderate_log1p(x, precision);
    return select_rare(is_extreme, log(1 + x, precision), magnitude | sign_bit(x));
}

} // namespace lanewise::math
