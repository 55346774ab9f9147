#pragma once

#include "jit/ir/value.h"

namespace lanewise::jit {

/// Swaps lane j of vector i with lane i of vector j. There are as many vectors as lanes.
void transpose(std::span<Value> vectors);

} // namespace lanewise::jit
