// softplus(x) = max(x, 0) + e P(e), where e = exp(-|x|) and P fits log(1 + e) / e on [0, 1].
// There is no logarithm and no division, and both tails keep their relative accuracy.
#include "math/softplus.h"

#include "math/coefficients/softplus.h"
#include "math/exp.h"

#include <cmath>

namespace lanewise::math {
namespace {

Value plain_softplus(Value x, Precision precision) {
    // Two rough factors must share the error of one.
    const Value e = flushing_exp(min_magnitude(x, -vanishes(x)), -1, Unbounded::neither,
                                 is_rough(precision) ? finer(precision) : precision);

    const Pieces *pieces = pick(coefficients::log1p_ratio_pieces, x, precision);
    const Value ratio =
        pieces ? pieces->at(e) : polynomial(coefficients::log1p_ratio(x, precision), e);
    return fma(e, ratio, max(0, x)); // In this order, NaN passes.
}

} // namespace

Value softplus(Value x, Value alpha, Precision precision) {
    if (known(alpha) == 1) return plain_softplus(x, precision);

    // The division by alpha rounds once more, and a finer exponential pays for that.
    const Value scaled = alpha * x;
    const Value result = plain_softplus(scaled, finer(precision)) / alpha;
    // Above, alpha x may have overflowed. Below, e has too few bits for a small alpha to magnify.
    const Value not_below = select(scaled > saturates(x), x, result);
    return select(scaled < std::log(least_normal(x)), 0, not_below);
}

} // namespace lanewise::math
