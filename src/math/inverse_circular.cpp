// One odd polynomial serves each function up to a point, and a reflection beyond it:
//
//     atan a = pi/2 - atan(1 / a)                   for a > 1,
//     asin a = pi/2 - 2 asin(sqrt((1 - a) / 2))     for a > 1/2.
#include "math/inverse_circular.h"

#include "math/coefficients/inverse_circular.h"

#include <numbers>

namespace lanewise::math {
namespace {

using std::numbers::pi;

struct Arcsine {
    Value is_reflected;
    Value angle; ///< At most pi/6.
};

Arcsine reduced_asin(Value x, Precision precision) {
    const Value a = abs(x), square = a * a, z = min(square, fnma(a, 0.5, 0.5));
    const Value root = sqrt(z), is_reflected = a > 0.5;
    return {is_reflected, times_polynomial(select(is_reflected, root, a),
                                           coefficients::asin_ratio(x, precision), z)};
}

} // namespace

Value asin(Value x, Precision precision) {
    const auto [is_reflected, angle] = reduced_asin(x, precision);
    const Value magnitude = select(is_reflected, fnma(angle, 2, pi / 2), angle);
    return magnitude | sign_bit(x);
}

Value acos(Value x, Precision precision) {
    const auto [is_reflected, magnitude] = reduced_asin(x, precision);
    const Value angle = magnitude | sign_bit(x);
    const Value near_an_end = fma(angle, 2, select(x < 0, pi, 0));
    return select(is_reflected, near_an_end, pi / 2 - angle);
}

Value atan(Value x, Precision precision) {
    const Value a = abs(x), numerator = min(1, a), t = quotient(numerator, max(1, a), precision);
    const Value angle = times_polynomial(t, coefficients::atan_ratio(x, precision), t * t);
    const Value reflected = pi / 2 - angle, magnitude = select(a > 1, reflected, angle);
    return magnitude | sign_bit(x);
}

} // namespace lanewise::math
