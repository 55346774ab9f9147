#pragma once

#include "jit/ir/value.h"

namespace lanewise::jit {

/// How numbers are stored. Both 16-bit formats travel in lanes of Type::half.
enum class Format : uint8_t {
    f32,
    f64,
    bf16,
    f16,
    boolean, ///< A byte that stands for 1 unless it is 0.
    byte,    ///< No number: its bits pass through f32 lanes, and may only be moved there.
};

constexpr Type type_of(Format format) {
    using enum Type;
    return std::array{f32, f64, half, half, byte, byte}[size_t(format)];
}

/// Rounds once, to nearest even, and keeps subnormal numbers.
Value convert(Value value, Format from, Format to, Narrowing narrowing = Narrowing::exact);

} // namespace lanewise::jit
