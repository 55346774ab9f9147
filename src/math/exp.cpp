// exp(x) = 2^n exp(r), where x = n ln 2 + r. The target and the precision pick one of three
// methods.
//
// By octaves: n is an integer that goes into the exponent field, and exp(r) takes degree 5 in f32.
// By steps, with `scale` and a wide look-up: n is a multiple of 1/32 (f64: 1/16). A table gives the
// power of its fraction, exp(r) is only a quadratic, and `scale` does the rest, through overflow
// and underflow.
// By fraction, with `scale` at 16-bit precision: a polynomial in the fraction of x log2(e), and no
// clamps.
#include "math/exp.h"

#include "math/coefficients/exp.h"

#include <cmath>

namespace lanewise::math {
namespace {

using std::numbers::ln2, std::numbers::log2e;

int steps_per_octave(Value x) { return int(coefficients::exp2_steps(x).size()); }

bool has_steps(Value x) { return x.target().has_scale && lookup_size(x) >= steps_per_octave(x); }

/// Of exp(r), for the remainders that `reduce` leaves.
Coefficients series_for(Value x, Precision precision) {
    using namespace coefficients;
    // f64 is always fine.
    const bool refines = precision == Precision::fine && !is_wide(x.type());
    if (has_steps(x)) return refines ? fine_exp_of_step_f32 : exp_of_step(x, precision);
    return refines ? fine_exp_of_octave_f32 : exp_of_octave(x, precision);
}

Octaves reduce(Value x, double rate, Precision precision, int extra_bias = 0) {
    if (has_steps(x)) return {x, rate, ln2_for(precision), 0, steps_per_octave(x)};
    return {x, rate, ln2_for(precision), exponent_bias(x) + extra_bias};
}

/// By steps: how far exp(rate * x) lies above its rounded step, relative to that.
Value excess_over_step(const Octaves &octaves, double rate, Precision precision) {
    const Value r = octaves.remainder, rest = higher_terms(series_for(r, precision), r, rate);
    return fma(r, rest, lookup(coefficients::exp2_step_errors(r), octaves.shifted));
}

/// exp(rate * x) / 2^floor(n)
Value mantissa(const Octaves &octaves, double rate, Precision precision) {
    const Value r = octaves.remainder;
    if (!has_steps(r)) return polynomial(series_for(r, precision), r, rate);
    const Value step = lookup(coefficients::exp2_steps(r), octaves.shifted);
    if (precision != Precision::fine && !is_wide(r.type()))
        return times_polynomial(step, series_for(r, precision), r, rate);
    const Value excess = excess_over_step(octaves, rate, precision);
    return fma(step, excess, step);
}

Value times_power(const Factor &factor, const Octaves &octaves, double rate, Precision precision) {
    const Value n = known(factor.exponent) == 0 ? octaves.n : octaves.n + factor.exponent;
    return times_power_of_two(times(factor.mantissa, mantissa(octaves, rate, precision)), n);
}

/// Keeps rate * x within those of its ends that the method cannot pass.
Value bounded(Value x, double rate, Unbounded ends, Precision precision) {
    if (ends == Unbounded::neither) return x;
    const double low = vanishes(x) / rate, high = overflows(x) / rate;
    // A huge x leaves a meaningless r, but a series of even degree is positive for every r, and
    // `scale` overflows it.
    const bool overflows_anyway = has_steps(x) && series_for(x, precision).size() % 2 == 1;
    if (ends == Unbounded::both && !overflows_anyway) x = rate > 0 ? min(high, x) : max(high, x);
    return rate > 0 ? max(low, x) : min(low, x);
}

Value exp_by_fraction(Value x, double rate, Precision precision) {
    const Value octaves = rate == ln2 ? x : x * (rate * log2e);
    return scale(polynomial(coefficients::exp2_of_fraction(x, precision), fraction(octaves)),
                 octaves);
}

Value whole_range_exp(Value x, double rate, Precision precision) {
    if (has_steps(x)) return flushing_exp(x, rate, Unbounded::both, precision);
    const Value extreme = times_exp(Factor::moderate(constant(x, 1)), x, rate, precision);
    return select_rare(exceeds(abs(x), moderate_exponent(x) / rate), extreme,
                       flushing_exp(x, rate, Unbounded::neither, precision));
}

/// Counts n in a unit that does two jobs. Its product with another f32 is ln 2 to 36 bits, so one
/// FMA reduces x. And n units reach 2, which sets one bit, before 2^n leaves the normal range.
Value f32_exp_by_octaves(Value x, Precision precision) {
    constexpr double unit = coefficients::octave_unit;
    constexpr uint32_t two_or_more = 0x40000000;
    const Value shifted = fma(x, log2e, integer_shifter(x));
    const Value exponent = shifted << fraction_bits(x);
    const Value units = fms(shifted, unit, integer_shifter(x) * unit);
    const Value is_extreme = any_bits(units, two_or_more);
    const Value r = fnma(units, ln2 / unit, x);
    const Value result = int_add(polynomial(series_for(x, precision), r), exponent);
    return select_rare(is_extreme, times_exp(Factor::moderate(constant(x, 1)), x, 1, precision),
                       result);
}

} // namespace

Octaves::Octaves(Value x, double rate, Ln2 words, int bias, int steps_per_octave) {
    const double shifter = (integer_shifter(x) + bias) / steps_per_octave;
    shifted = rate == ln2 ? x + shifter : fma(x, rate * log2e, shifter);
    n = shifted - shifter;
    if (rate == ln2) {
        remainder = x - n;
        return;
    }
    const Coefficients parts = coefficients::ln2(x);
    remainder = fnma(n, parts[0] / rate, x);
    if (words == Ln2::two_words) remainder = fnma(n, parts[1] / rate, remainder);
}

Octaves::Octaves(Value y, TwoWords x, int steps_per_octave) {
    const double shifter = integer_shifter(y) / steps_per_octave;
    shifted = fma(y, x.high, shifter);
    n = shifted - shifter;
    remainder = fma(y, x.low, fms(y, x.high, n));
}

double vanishes(Value like) {
    // By octaves, this is where n has the exponent field of zero.
    return has_steps(like) ? by_type(like, -104, -746) : by_type(like, -88, -709);
}

Value flushing_exp(Value x, double rate, Unbounded ends, Precision precision) {
    if (has_steps(x) && is_rough(precision)) return exp_by_fraction(x, rate, precision);
    const Octaves octaves = reduce(bounded(x, rate, ends, precision), rate, precision);
    if (has_steps(x)) return scale(mantissa(octaves, rate, precision), octaves.n);
    const Value power = octaves.power();
    return power * mantissa(octaves, rate, precision);
}

Value scaled_sum_with_exp_of_minus(Value x, double addend, int octaves, Precision precision) {
    const Octaves parts = reduce(x, -1, precision, octaves);
    addend = std::ldexp(addend, octaves);
    if (!has_steps(x)) {
        const Value power = parts.power();
        return fma(power, mantissa(parts, -1, precision), addend);
    }
    std::vector<double> steps;
    for (double step : coefficients::exp2_steps(x)) steps.push_back(std::ldexp(step, octaves));
    // With the corrected step, the plain series is fine enough.
    const Value excess = excess_over_step(parts, -1, std::min(precision, Precision::full));
    const Value power = scale(lookup(steps, parts.shifted), parts.n);
    return power + fma(power, excess, addend);
}

Value one_plus_exp_of_minus(Value x, Precision precision) {
    if (has_steps(x)) return 1 + flushing_exp(x, -1, Unbounded::both, precision);
    return scaled_sum_with_exp_of_minus(clamp(x, -overflows(x), saturates(x)), 1, 0, precision);
}

Value times_exp(const Factor &factor, Value x, double rate, Precision precision) {
    // Past this, not even a product of two factors brings the result back into range.
    const double limit = 4 * overflows(x) / std::abs(rate);
    return times_power(factor, reduce(clamp(x, -limit, limit), rate, precision), rate, precision);
}

Value times_exp2_of_product(const Factor &factor, Value y, TwoWords x, Precision precision) {
    return times_power(factor, {y, x, has_steps(y) ? steps_per_octave(y) : 1}, ln2, precision);
}

Value exp(Value x, Precision precision) {
    if (!has_steps(x) && !is_wide(x.type())) return f32_exp_by_octaves(x, precision);
    return whole_range_exp(x, 1, precision);
}

Value exp2(Value x, Precision precision) { return whole_range_exp(x, ln2, precision); }

} // namespace lanewise::math
