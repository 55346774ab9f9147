// Up to 2^17 (f64: 2^32), three FMAs subtract n pi/2, and the first is exact.
//
// Beyond that, Payne and Hanek's method: the bits of 2/pi that would only add multiples of 4 to
// x * 2/pi are left out. Which bits those are depends on x's exponent, so exponents form 16 groups,
// and a look-up gives each lane the window of its group, a word at a time.
#include "math/quadrant.h"

#include "jit/ir/fold.h"
#include "math/coefficients/quadrant.h"

#include <numbers>

namespace lanewise::math {
namespace {

constexpr size_t group_count = 16;

struct Reduced {
    Value n;
    Value remainder;
};

/// Exact, and within [-2, 2].
Value modulo_4(Value x) { return fnma(round(x * 0.25), 4, x); }

Reduced reduce_huge(Value x) {
    // The top bit of the exponent is set, and the next four name the group. Without them, x is an
    // integer in units of the last place of the group's least number.
    const int group_shift = by_type(x, 26, 58);
    const Value group = x >> group_shift;
    const Value within_group = bit_clear(x, constant_bits(x, uint64_t{0x1f} << group_shift));
    const Value whole = int_add(within_group, constant(x, by_type(x, 0x1p23, 0x1p52)));

    Value n = constant(x, 0);
    jit::Compensated turn{n, n};
    for (Coefficients words = coefficients::two_over_pi(x); !words.empty();
         words = words.subspan(group_count)) {
        const Value word = lookup(words.first(group_count), group), product = whole * word;
        turn = turn.plus(modulo_4(product)).plus(modulo_4(fms(whole, word, product)));
        // Close to a multiple of pi/2 the sum is now small, so the next word's bits fit beside it.
        const Value nearest = round(turn.sum);
        n = n + nearest;
        turn = jit::Compensated{turn.sum - nearest, constant(x, 0)}.plus(turn.error);
    }
    const Coefficients half_pi = coefficients::half_pi(x);
    // An infinite x makes this NaN.
    const Value small = fma(turn.sum, half_pi[1], fma(turn.error, half_pi[0], x - x));
    return {n, fma(turn.sum, half_pi[0], small)};
}

Value subtract_half_pis(Value x, Value n, Precision precision) {
    const Coefficients half_pi = coefficients::half_pi(x);
    const Value rough = fnma(n, half_pi[0], x);
    if (precision != Precision::fine) return fnma(n, half_pi[2], fnma(n, half_pi[1], rough));
    const Value middle = n * half_pi[1], high = rough - middle, lost = rough - high - middle;
    return high + (lost - fma(n, half_pi[2], fms(n, half_pi[1], middle)));
}

} // namespace

Quadrant::Quadrant(Value x, Precision precision) {
    const double shifter = integer_shifter(x);
    const Value is_huge = exceeds(abs(x), by_type(x, 0x1p17, 0x1p32));
    const Reduced huge = reduce_huge(x);
    const Value shifted = fma(x, 2 * std::numbers::inv_pi, shifter);
    index = select_rare(is_huge, huge.n + shifter, shifted);
    remainder =
        select_rare(is_huge, huge.remainder, subtract_half_pis(x, shifted - shifter, precision));
}

} // namespace lanewise::math
