#pragma once

#include "jit/ir/program.h"

namespace lanewise::jit {

/// Computes `lanes` lanes of a pure node in portable C++. This is what each opcode means: the
/// interpreter runs it, the builder folds constants with it, and machine code is tested against it.
///
/// Each lane takes one word, zero-extended, and a mask's lane is all ones or all zeros.
/// `operand_type` is the type of the node's last operand.
void evaluate(const Node &node, Type operand_type, int lanes, uint64_t *result,
              const std::array<const uint64_t *, 3> &operands);

/// The lane that holds `value` rounded to `type`, which is f32 or f64.
uint64_t to_bits(Type type, double value);

} // namespace lanewise::jit
