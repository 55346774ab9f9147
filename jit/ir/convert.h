#pragma once

#include "jit/ir/value.h"

namespace lanewise::jit {

/// How numbers are stored. Both 16-bit formats travel in lanes of Type::half.
enum class Format : uint8_t { f32, f64, bf16, f16 };

constexpr Type type_of(Format format) {
    return format == Format::f32 ? Type::f32 : format == Format::f64 ? Type::f64 : Type::half;
}

/// Rounds once, to nearest even, and keeps subnormal numbers.
Value convert(Value value, Format from, Format to, Narrowing narrowing = Narrowing::exact);

} // namespace lanewise::jit
