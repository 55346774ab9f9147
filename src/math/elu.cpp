// The exponential linear units.
#include "math/elu.h"

#include "math/coefficients/elu.h"
#include "math/exp.h"
#include "math/expm1.h"

namespace lanewise::math {
namespace {

// Klambauer et al., "Self-Normalizing Neural Networks", 2017.
constexpr long double selu_alpha = 1.6732632423543772848170429916717L;
constexpr long double selu_scale = 1.0507009873554804934193349852946L;
constexpr auto selu_above = double(selu_scale), selu_below = double(selu_scale * selu_alpha);

/// Exactly 1 above zero.
Value exp_of_negative_part(Value x, Precision precision) {
    if (!is_rough(precision)) return flushing_exp(min(0, x), 1, Unbounded::below, precision);
    // A rough exp(0) need not be 1.
    const Value below = flushing_exp(x, 1, Unbounded::below, precision);
    return select(x >= 0, 1, below);
}

} // namespace

Value elu(Value x, Value alpha, Precision precision) {
    if (known(alpha) == 1) {
        // expm1 lies above x, and this order lets NaN pass.
        const Pieces *pieces = pick(coefficients::expm1_of_minus, x, precision);
        return max(pieces ? pieces->at(min_magnitude(x, pieces->high))
                          : expm1_of_minus_magnitude(x, precision),
                   x);
    }
    const Value below = alpha * expm1_of_minus_magnitude(x, precision);
    return select(x < 0, below, x);
}

Value elu_derivative(Value x, Value alpha, Precision precision) {
    if (known(alpha) == 1) return exp_of_negative_part(x, precision);
    const Value below = times_exp(Factor::of(alpha), min(0, x), 1, precision);
    return select(x > 0, 1, below);
}

Value selu(Value x, Precision precision) {
    const Value below = selu_below * expm1_of_minus_magnitude(x, precision);
    return select(x < 0, below, selu_above * x);
}

Value selu_derivative(Value x, Precision precision) {
    const Value e = exp_of_negative_part(x, precision);
    return select(x > 0, selu_above, selu_below) * e;
}

Value celu(Value x, Value alpha, Precision precision) {
    if (known(alpha) == 1) return elu(x, alpha, precision);
    // With a negative alpha the exponential grows.
    const Value below = times_expm1(alpha, min(0, x) / alpha, precision);
    return select(x < 0, below, x);
}

Value celu_derivative(Value x, Value alpha, Precision precision) {
    if (known(alpha) == 1) return exp_of_negative_part(x, precision);
    const Value below = exp(min(0, x) / alpha, precision);
    return is_rough(precision) ? select(x >= 0, 1, below) : below;
}

} // namespace lanewise::math
