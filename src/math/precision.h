#pragma once

#include <cstdint>

namespace lanewise::math {

/// How accurate a result has to be, in rising order.
enum class Precision : uint8_t {
    bf16, ///< Under 1 ULP once the f32 result is rounded to this type.
    f16,
    full, ///< The operation's bound in ULPs of its own type, f32 or f64.
    fine, ///< Better than that, where a core offers it.
};

constexpr bool is_rough(Precision precision) { return precision < Precision::full; }

/// What to ask of a core, for a caller that adds much to its error.
constexpr Precision finer(Precision precision) {
    return is_rough(precision) ? Precision::f16 : Precision::fine;
}

} // namespace lanewise::math
