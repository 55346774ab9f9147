#include "math/scientific.h"

namespace lanewise::math {
namespace {

/// Makes every subnormal number normal.
constexpr int lift_octaves = 64;
constexpr double lift = 0x1p64;

/// For an integer n in the normal range.
Value power_of_two(Value n) {
    return (n + (integer_shifter(n) + exponent_bias(n))) << fraction_bits(n);
}

} // namespace

Scientific::Scientific(Value x, double lowest)
    : above_lowest(int_sub(x, constant(x, lowest))), field(above_lowest & -infinity),
      mantissa(int_sub(x, field)), unit(by_type(x, 0x1p-23, 1.0)) {
    // AVX2 converts no 64-bit integers, so they become the low bits of 2^52.
    count = is_wide(x.type())
                ? (int_add(field, constant(x, 1)) >> 52 | 0x1p52) - (0x1p52 + exponent_bias(x))
                : int_to_f32(field);
}

Scientific::Scientific(Value x, Value is_rare, double lowest)
    : Scientific(select_rare(is_rare, select(x < least_normal(x), x * lift, x), x), lowest) {
    const Value lifted_by = select(x < least_normal(x), lift_octaves / unit, 0);
    count = select_rare(is_rare, count - lifted_by, count);
}

Factor Factor::of(Value x) {
    const Value size = abs(x), is_ordinary = (size > 0) & (size < infinity);
    const Scientific parts(size, is_abnormal(size));
    return {select(is_ordinary, parts.mantissa | sign_bit(x), x),
            select(is_ordinary, parts.scaled_exponent(1, 0), 0)};
}

Value times_power_of_two(Value value, Value n) {
    if (value.target().has_scale) return scale(value, n);
    // The first of two steps is exact, and two reach past both ends of the range.
    const double reach = exponent_bias(n) - 3;
    const Value limited = clamp(n, -2 * reach, 2 * reach), first = round(limited * 0.5);
    const Value in_steps = value * power_of_two(first) * power_of_two(limited - first);
    return select_rare(exceeds(abs(n), reach), in_steps, value * power_of_two(n));
}

} // namespace lanewise::math
