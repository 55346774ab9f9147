// |x|^y = 2^(y log2 |x|). The product magnifies the logarithm's error, so both have two words.
//
// Let |x| = 2^n m, and let c be m rounded to a few fraction bits, by which tables are looked up.
// By inverses, in f32 where 32 entries are cheap: log2 m = log2(1 + r) - log2 v, where v is about
// 1 / c, and so short that r = m v - 1 is exact.
// By quotient, with 4 entries (f64: 8): log2 m = log2 c + 2 atanh(s) / ln 2, s = (m - c) / (m + c).
// Either way, only the first term of the series needs a second word.
#include "math/pow.h"

#include "math/coefficients/power.h"
#include "math/exp.h"
#include "math/log.h"

#include <bit>
#include <cmath>

namespace lanewise::math {
namespace {

TwoWords normalised(Value high, Value low) {
    const Value sum = high + low;
    return {sum, high - sum + low};
}

/// m lies within half a step of 1 + j / count, where j is in the low bits of the index.
struct Steps : Scientific {
    Steps(Value a, Value is_rare, size_t count)
        : Scientific(a, is_rare, 1 - 0.25 / double(count)),
          shift(fraction_bits(a) - std::countr_zero(count)), index(above_lowest >> shift) {}

    int shift;
    Value index;
};

TwoWords log2_by_inverses(Value a, Value is_rare) {
    constexpr double slope = std::numbers::log2e;
    const Steps parts(a, is_rare, coefficients::inverses.size());
    const Value r = fms(parts.mantissa, lookup(coefficients::inverses, parts.index), 1);
    const Value base =
        parts.scaled_exponent(1, lookup(coefficients::inverse_log2_high, parts.index));
    const Value high = fma(r, slope, base);
    const Value low =
        fma(r, slope, base - high) + lookup(coefficients::inverse_log2_low, parts.index);
    return normalised(high, fma(r, polynomial(coefficients::log2_remainder_f32, r), low));
}

TwoWords log2_by_quotient(Value a, Value is_rare) {
    constexpr double slope = 2 * std::numbers::log2e;
    const Steps parts(a, is_rare, coefficients::log2_high(a).size());
    const Value m = parts.mantissa, index = parts.index;
    const Value c = int_add(m, constant_bits(a, uint64_t{1} << (parts.shift - 1))) &
                    constant_bits(a, ~uint64_t{} << parts.shift);

    const Value difference = m - c, inverse = 1 / (m + c), s = difference * inverse, z = s * s;
    const Value s_low = fnma(s, difference, fnma(s, c + c, difference)) * inverse;
    const Value base = parts.scaled_exponent(1, lookup(coefficients::log2_high(a), index));
    const Value high = fma(s, slope, base);

    Value low = fma(s, slope, base - high) + lookup(coefficients::log2_low(a), index);
    low = fma(s_low, fma(z, slope, slope), low);
    return normalised(high, fma(s, polynomial(coefficients::log2_series(a), z), low));
}

/// `is_rare` covers every abnormal |x|.
Value power_of_magnitude(const Factor &factor, Value x, Value y, Value is_rare,
                         Precision precision) {
    const Value a = abs(x);
    const bool has_inverses =
        !is_wide(a.type()) && size_t(lookup_size(a)) >= coefficients::inverses.size();
    TwoWords log{};
    if (is_rough(precision)) {
        log.high = log2(a, Precision::full);
    } else {
        log = has_inverses ? log2_by_inverses(a, is_rare) : log2_by_quotient(a, is_rare);
        log.high = select_rare(is_rare, with_log_limits(a, log.high), log.high);
    }

    // Here the result saturates, or t is NaN. C defines these NaNs away.
    const Value t = y * log.high, is_extreme = exceeds(abs(t), 8 * exponent_bias(x));
    const Value is_one = equal(y, 0) | equal(x, 1) | (equal(a, 1) & equal(abs(y), infinity));
    const Value defined = select(is_one, 0, t);
    if (is_rough(precision))
        return times_exp(factor, select_rare(is_extreme, defined, t), std::numbers::ln2,
                         finer(precision));

    return select_rare(is_extreme, times_exp(factor, defined, std::numbers::ln2, precision),
                       times_exp2_of_product(factor, y, log, finer(precision)));
}

Value any_power(const Factor &factor, Value x, Value y, Precision precision) {
    // The parity of a tensor of exponents is worth working out only for a base that needs it.
    const bool is_one_exponent = jit::is_uniform(y.builder->node(y).block);
    const Value is_rare = is_abnormal(is_one_exponent ? abs(x) : x);
    const Value magnitude = power_of_magnitude(factor, x, y, is_rare, precision);

    const Value is_integer = equal(round(y), y);
    const Value is_odd = is_integer & not_equal(round(y * 0.5), y * 0.5);
    const Value power = magnitude ^ (x & select(is_odd, -0.0, 0.0));
    // Of the negative numbers, only -infinity has every power.
    const Value finite_x = select_rare(is_rare, select(x > -infinity, x, 0), x);
    const Value with_sign =
        select(finite_x < select(is_integer, -infinity, 0), not_a_number, power);
    return is_one_exponent ? with_sign : select_rare(is_rare, with_sign, magnitude);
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
