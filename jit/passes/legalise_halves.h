#pragma once

#include "jit/ir/value.h"

namespace lanewise::jit {

Value from_bf16(Value x);
Value to_bf16(Value x, Narrowing narrowing);

/// The result of a conversion to 16 bits, if x is a number of that format, widened, with or without
/// another sign.
std::optional<Value> without_widening(Opcode narrowing, Value x);

} // namespace lanewise::jit
