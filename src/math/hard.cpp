// The activations that imitate a sigmoid with straight lines.
#include "math/hard.h"

namespace lanewise::math {
namespace {

/// What to multiply by alpha in place of x, so that an alpha of 0 gives 0 at infinity too.
Value finite_for(Value alpha, Value x) { return known(alpha) == 0 ? clamp(x, -1, 1) : x; }

/// The kinks are where the rounded alpha x meets -beta and 1 - beta. With alpha = 1/6 that is at
/// exactly -3 and 3, as in PyTorch, although 1/6 is rounded.
Value between_kinks(Value x, Value alpha, Value beta, Value between, double above) {
    const Value t = alpha * finite_for(alpha, x);
    const Value not_below = select(t >= 1 - beta, above, between);
    return select(t <= -beta, 0, not_below);
}

} // namespace

Value hardsigmoid(Value x, Value alpha, Value beta) {
    return clamp(fma(alpha, finite_for(alpha, x), beta), 0, 1);
}

Value hardsigmoid_derivative(Value x, Value alpha, Value beta) {
    return between_kinks(x, alpha, beta, alpha, 0);
}

Value hardswish(Value x, Value alpha, Value beta) {
    const Value gate = hardsigmoid(x, alpha, beta), product = x * gate;
    return select(equal(gate, 0), 0, product);
}

Value hardswish_derivative(Value x, Value alpha, Value beta) {
    const Value finite_x = finite_for(alpha, x);
    // Doubling x may overflow where doubling alpha does not, and the other way round.
    const Value is_small = abs(alpha) < 1;
    const Value line =
        fma(select(is_small, alpha + alpha, alpha), finite_x * select(is_small, 1, 2), beta);
    return between_kinks(x, alpha, beta, line, 1);
}

} // namespace lanewise::math
