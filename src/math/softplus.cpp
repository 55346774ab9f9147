// softplus(x) = max(x, 0) + e P(e), where e = exp(-|x|) and P fits log(1 + e) / e on [0, 1].
// There is no logarithm and no division, and both tails keep their relative accuracy.
#include "math/softplus.h"

#include "math/coefficients/softplus.h"
#include "math/exp.h"
#include "math/sigmoid.h"

namespace lanewise::math {
namespace {

Value softplus_from_decay(Value x, Value e, Precision precision) {
    const Value ratio = polynomial(coefficients::log1p_ratio[precision], e);
    return fma(e, ratio, max(x, 0));
}

} // namespace

Value softplus(Value x, Value alpha, Precision precision) {
    if (known(alpha) == 1) return softplus_from_decay(x, decay(x, 1, precision), precision);

    // The division by alpha rounds once more, and a finer exponential pays for that.
    const Value scaled = alpha * x;
    const Value e = precision == Precision::full ? fine_decay(scaled) : decay(scaled, 1, precision);
    const Value result = softplus_from_decay(scaled, e, precision) / alpha;
    // Here e is far below an ULP, and alpha x may have overflowed.
    constexpr double is_linear = 32;
    return select(scaled > is_linear, x, result);
}

Value softplus_gradient(Value x, Value alpha, Value dy, Precision precision) {
    return times_sigmoid(dy, known(alpha) == 1 ? x : alpha * x, precision);
}

} // namespace lanewise::math
