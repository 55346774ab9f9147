// |x|^y = 2^(y log2 |x|). The product magnifies the logarithm's error, so both have two words.
//
// Let |x| = 2^n m, and let c be m rounded to 2 fraction bits (f64: 3). Then
// log2 |x| = n + log2 c + 2 atanh(s) / ln 2, with s = (m - c) / (m + c). A look-up gives log2 c,
// and s is so small that only the first term of the series needs a second word.
#include "math/pow.h"

#include "math/coefficients/power.h"
#include "math/exp.h"
#include "math/log.h"

#include <bit>
#include <cmath>

namespace lanewise::math {
namespace {

struct TwoWords {
    Value high;
    Value low;
};

/// The low word means nothing where the high one is not finite.
TwoWords exact_log2(Value a) {
    constexpr double slope = 2 * std::numbers::log2e;
    const size_t count = coefficients::log2_high(a).size();
    const int shift = fraction_bits(a) - std::countr_zero(count);
    const Scientific parts(a, is_abnormal(a), 1 - 0.25 / double(count));
    const Value m = parts.mantissa,
                rounded = int_add(m, constant_bits(a, uint64_t{1} << (shift - 1)));
    const Value c = rounded & constant_bits(a, ~uint64_t{} << shift), index = rounded >> shift;

    const Value difference = m - c, inverse = 1 / (m + c), s = difference * inverse, z = s * s;
    const Value s_low = fnma(s, difference, fnma(s, c + c, difference)) * inverse;
    const Value base = parts.scaled_exponent(1, lookup(coefficients::log2_high(a), index));
    const Value high = fma(s, slope, base);

    Value low = fma(s, slope, base - high) + lookup(coefficients::log2_low(a), index);
    low = fma(s_low, fma(z, slope, slope), low);
    low = fma(s, polynomial(coefficients::log2_series(a), z), low);
    const Value sum = high + low;
    return {with_log_limits(a, sum), high - sum + low};
}

Value power_of_magnitude(const Factor &factor, Value x, Value y, Precision precision) {
    const Value a = abs(x);
    const TwoWords log =
        is_rough(precision) ? TwoWords{log2(a, Precision::full), {}} : exact_log2(a);
    const Value t = y * log.high;

    // Here the result saturates, or t is NaN. C defines these NaNs away.
    const Value is_extreme = exceeds(abs(t), 8 * exponent_bias(x));
    const Value is_one = equal(y, 0) | equal(x, 1) | (equal(a, 1) & equal(abs(y), infinity));
    const Value correction = is_rough(precision)
                                 ? Value{}
                                 : select_rare(is_extreme, 0, fma(y, log.low, fms(y, log.high, t)));
    return times_exp(factor, select_rare(is_extreme, select(is_one, 0, t), t), std::numbers::ln2,
                     finer(precision), correction);
}

Value any_power(const Factor &factor, Value x, Value y, Precision precision) {
    const Value is_integer = equal(round(y), y);
    const Value is_odd = is_integer & not_equal(round(y * 0.5), y * 0.5);
    const Value magnitude = power_of_magnitude(factor, x, y, precision);
    const Value power = magnitude ^ (x & select(is_odd, -0.0, 0.0));
    // Of the negative numbers, only -infinity has every power.
    const Value finite_x = select_rare(is_abnormal(abs(x)), select(x > -infinity, x, 0), x);
    return select(finite_x < select(is_integer, -infinity, 0), not_a_number, power);
}

/// alpha * scale * x^y, for any scale.
Value scaled_power(Value alpha, Value scale, Value x, Value y, Precision precision) {
    // As a factor, an infinite scale would swallow a power of zero.
    const Value is_infinite = equal(abs(scale), infinity);
    const Factor factor = Factor::of(alpha) * Factor::of(select(is_infinite, 1, scale));
    return any_power(factor, x, y, precision) * select(is_infinite, scale, 1);
}

/// Every step moves the magnitude the same way, so none overflows or underflows before the result.
Value short_power(Value factor, Value x, double y) {
    const bool has_root = y != std::trunc(y);
    const auto step = [&](Value by) { factor = y > 0 ? times(factor, by) : factor / by; };
    for (int k = 0; k < int(std::abs(y)); ++k) step(has_root ? abs(x) : x);
    // Unlike sqrt, pow takes -0 and -infinity for positive.
    if (has_root) step(select(equal(x, -infinity), infinity, abs(sqrt(x))));
    return factor;
}

} // namespace

bool is_short_power(double alpha, double y) {
    // No product of alpha with such a y may leave the normal range.
    const bool is_moderate = std::abs(alpha) >= 0x1p-100 && std::abs(alpha) <= 0x1p100;
    // More steps would round too often.
    const bool is_short = y == std::trunc(y) ? y >= -2 && y <= 4
                                             : 2 * y == std::trunc(2 * y) && y >= -1.5 && y <= 2.5;
    return y == 0 || (is_moderate && is_short);
}

Value pow(Value x, Value alpha, Value y, Precision precision) {
    if (known(y)) return short_power(alpha, x, *known(y));
    return any_power(Factor::of(alpha), x, y, precision);
}

Value pow_gradient(Value x, Value alpha, Value y, Value dy, Precision precision) {
    if (known(y) == 0) return constant(x, 0);
    if (known(y)) return times(short_power(alpha * y, x, *known(y) - 1), dy);
    return scaled_power(alpha, y, x, y - 1, precision) * dy;
}

Value pow_gradient_by_exponent(Value x, Value y, Value dy, Precision precision) {
    const Value term = scaled_power(constant(x, 1), log(x, Precision::full), x, y, precision) * dy;
    return select(equal(x, 0) & (y >= 0), 0, term);
}

} // namespace lanewise::math
