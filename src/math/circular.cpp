// With x = n pi/2 + r, sin x is +-r S(r^2) or +-C(r^2). A look-up by quadrant picks the sign and
// each coefficient, so one polynomial serves both.
// tan x is r / K or -K / r, where K = r cot r has a much shorter series than tan r.
#include "math/circular.h"

#include "math/coefficients/circular.h"
#include "math/quadrant.h"

#include <algorithm>

namespace lanewise::math {
namespace {

/// sin(x + quarter_turns * pi/2)
Value shifted_sin(Value x, int quarter_turns, Precision precision) {
    const Quadrant quadrant(x, precision);
    const auto by_quadrant = [&](std::array<double, 4> entries) {
        std::ranges::rotate(entries, entries.begin() + quarter_turns);
        return lookup(entries, quadrant.index);
    };
    const Coefficients s = coefficients::sin_ratio(x, precision),
                       c = coefficients::cos(x, precision);
    const Value r = quadrant.remainder;
    const Value series = horner(std::max(s.size(), c.size()), r * r, [&](size_t power) {
        const double even = power < s.size() ? s[power] : 0, odd = power < c.size() ? c[power] : 0;
        return even == odd ? constant(x, even) : by_quadrant({even, odd, even, odd});
    });
    // Adding -0 keeps the sign of a zero.
    const Value slope = by_quadrant({1, 0, -1, 0});
    return series * fma(r, slope, by_quadrant({-0.0, 1, -0.0, -1}));
}

} // namespace

Value sin(Value x, Precision precision) { return shifted_sin(x, 0, precision); }

Value cos(Value x, Precision precision) { return shifted_sin(x, 1, precision); }

Value cos_derivative(Value x, Precision precision) { return shifted_sin(x, 2, precision); }

Value tan(Value x, Precision precision) {
    const Quadrant quadrant(x, precision);
    const Value r = quadrant.remainder, k = polynomial(coefficients::r_cot_r(x, precision), r * r);
    const Value is_odd = quadrant.is_odd(), numerator = select(is_odd, -k, r);
    return quotient(numerator, select(is_odd, r, k), precision);
}

// 1 / cos^2 x, because 1 + tan^2 x would double the error of the tangent.
Value tan_derivative(Value x, Precision precision) {
    const Quadrant quadrant(x, finer(precision));
    const Value z = quadrant.remainder * quadrant.remainder;
    const Value sin_squared = times_polynomial(z, coefficients::sin_ratio_squared(x, precision), z);
    const Value cos_squared = 1 - sin_squared;
    return quotient(1, select(quadrant.is_odd(), sin_squared, cos_squared), precision);
}

} // namespace lanewise::math
