#pragma once

#include <cstdint>

namespace lanewise::math {

/// How accurate a result has to be.
enum class Precision : uint8_t {
    full, ///< The operation's bound in ULPs of its own type, f32 or f64.
    half, ///< Under 1 ULP once the f32 result is rounded to bf16 or to f16.
};

} // namespace lanewise::math
