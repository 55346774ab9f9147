#pragma once

#include "ops/operation.h"

namespace lanewise::ops {

/// Its formulas get the operands as x and alpha.
struct BinaryOperation {
    /// The operands that a gradient depends on.
    struct Reads {
        bool src0 = true;
        bool src1 = true;
    };

    lw_binary_op op;
    lw_binary_info info;
    Value (*forward)(const Arguments &);
    std::array<Operation::Gradient, 2> gradients{};
    std::array<Reads, 2> reads{};
};

/// Indexed by lw_binary_op.
std::span<const BinaryOperation> binary_operations();

} // namespace lanewise::ops
