// exp(x) = 2^n exp(r), where x = n ln 2 + r.
//
// With `scale` and a 32-entry look-up, n is a multiple of 1/32: the table gives the power of its
// fraction, a quadratic gives exp(r), and `scale` does the rest, through overflow and underflow.
// Otherwise n is an integer that goes into the exponent field, and exp(r) takes degree 5.
#include "math/exp.h"

#include "math/coefficients/exp.h"

#include <numbers>

namespace lanewise::math {
namespace {

constexpr int steps_per_octave = coefficients::exp2_steps.size();

constexpr double rounds_to_zero = -104;
constexpr double overflows = 89;
/// Here n is -127, whose exponent field is that of zero.
constexpr double flushes = -88;
/// Below this, exp vanishes beside 1.
constexpr double negligible = -32;

bool has_steps(Value x) { return x.target().has_scale && lookup_size(x) >= steps_per_octave; }

/// exp(rate * x), for rate * x above -2^20. At full precision there is no upper limit: a huge x
/// leaves a meaningless r, but the quadratic is positive for every r, and `scale` overflows it.
Value exp_by_steps(Value x, double rate, Precision precision) {
    const Octaves octaves(x, rate, precision, 0, steps_per_octave);
    const Value r = octaves.remainder, step = lookup(coefficients::exp2_steps, octaves.shifted);
    const Coefficients series = coefficients::exp_of_step[precision];
    if (precision == Precision::half) return scale(step * polynomial(series, r, rate), octaves.n);
    const Value expm1 = r * fma(r, series[2] * rate * rate, series[1] * rate);
    return scale(fma(step, expm1, step), octaves.n);
}

/// exp(rate * x) = power * fraction, for rate * x between `flushes` and `overflows`.
struct Factors {
    Value power;
    Value fraction;
};

Factors exp_factors(Value x, double rate, Precision precision, Coefficients series) {
    const Octaves octaves(x, rate, precision, exponent_bias);
    const Value power = octaves.power();
    return {power, polynomial(series, octaves.remainder, rate)};
}

Value decay_by_octaves(Value x, double rate, Precision precision, Coefficients series) {
    const auto [power, fraction] =
        exp_factors(min(-flushes / rate, abs(x)), -rate, precision, series);
    return power * fraction;
}

/// Moves 2^n by 64 octaves towards 1, and back in a product, which rounds as the result should.
Value exp_of_extreme(Value x, Precision precision) {
    const Octaves octaves(min(overflows, max(rounds_to_zero, x)), 1, precision, exponent_bias);
    const Value back = select(x < 0, 0x1p-64, 0x1p64);
    const Value moved = int_sub(octaves.power(), int_sub(back, constant(x, 1)));
    return polynomial(coefficients::exp_of_octave[precision], octaves.remainder) * moved * back;
}

/// Counts n in a unit that does two jobs. Its product with another f32 is ln 2 to 36 bits, so one
/// FMA reduces x. And n units reach 2, which sets one bit, before 2^n leaves the normal range.
Value exp_by_octaves(Value x, Precision precision) {
    constexpr double unit = coefficients::octave_unit;
    constexpr uint32_t two_or_more = 0x40000000;
    const Value shifted = fma(x, std::numbers::log2e, integer_shifter);
    const Value exponent = shifted << 23;
    const Value units = fms(shifted, unit, integer_shifter * unit);
    const Value is_extreme = any_bits(units, two_or_more);
    const Value r = fnma(units, std::numbers::ln2 / unit, x);
    const Value result = int_add(polynomial(coefficients::exp_of_octave[precision], r), exponent);
    return select_rare(is_extreme, exp_of_extreme(x, precision), result);
}

} // namespace

Octaves::Octaves(Value x, double rate, Precision precision, int bias, int steps_per_octave) {
    constexpr double ln2_high = float(std::numbers::ln2), ln2_low = std::numbers::ln2 - ln2_high;
    const double shifter = (integer_shifter + bias) / steps_per_octave;
    shifted = fma(x, rate * std::numbers::log2e, shifter);
    n = shifted - shifter;
    remainder = fnma(n, ln2_high / rate, x);
    if (precision == Precision::full) remainder = fnma(n, ln2_low / rate, remainder);
}

Value exp(Value x, Precision precision) {
    if (!has_steps(x)) return exp_by_octaves(x, precision);
    if (precision == Precision::half) x = min(overflows, x);
    return exp_by_steps(max(rounds_to_zero, x), 1, precision);
}

Value decay(Value x, double rate, Precision precision) {
    if (has_steps(x)) return exp_by_steps(min(-rounds_to_zero / rate, abs(x)), -rate, precision);
    return decay_by_octaves(x, rate, precision, coefficients::exp_of_octave[precision]);
}

Value fine_decay(Value x) {
    return decay_by_octaves(x, 1, Precision::full, coefficients::exp_of_octave_fine);
}

Value one_plus_exp_of_minus(Value x, Precision precision) {
    x = min(-negligible, x);
    if (!has_steps(x) || precision == Precision::half) x = max(-overflows, x);
    if (has_steps(x)) return 1 + exp_by_steps(x, -1, precision);
    const auto [power, fraction] =
        exp_factors(x, -1, precision, coefficients::exp_of_octave[precision]);
    return fma(power, fraction, 1);
}

} // namespace lanewise::math
