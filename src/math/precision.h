#pragma once

#include <cstdint>

namespace lanewise::math {

/// How accurate a result has to be.
enum class Precision : uint8_t {
    half, ///< Under 1 ULP once the f32 result is rounded to bf16 or to f16.
    full, ///< The operation's bound in ULPs of its own type, f32 or f64.
    fine, ///< Better than that, where a core offers it: for callers that add to its error.
};

constexpr Precision finer(Precision precision) {
    return precision == Precision::half ? precision : Precision::fine;
}

} // namespace lanewise::math
