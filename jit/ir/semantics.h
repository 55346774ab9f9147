#pragma once

#include "jit/ir/program.h"

#include <cstring>

namespace lanewise::jit {

/// Computes `lanes` lanes of a pure node in portable C++. This is what each opcode means: the
/// interpreter runs it, the builder folds constants with it, and machine code is tested against it.
///
/// A lane of a wide type takes 64 bits, and any other takes 32, zero-extended. A mask's lane is all
/// ones or all zeros. `operand_type` is the type of the node's last operand.
void evaluate(const Node &node, Type operand_type, int lanes, std::byte *result,
              const std::array<const std::byte *, 3> &operands);

template <class Lane>
Lane lane(const std::byte *vector, size_t index) {
    Lane value;
    std::memcpy(&value, vector + index * sizeof value, sizeof value);
    return value;
}

template <class Lane>
void set_lane(std::byte *vector, size_t index, Lane value) {
    std::memcpy(vector + index * sizeof value, &value, sizeof value);
}

/// The lane that holds `value` rounded to `type`, which is f32 or f64.
uint64_t to_bits(Type type, double value);

} // namespace lanewise::jit
