#pragma once

#include "plan/plan.h"

namespace lanewise::plan {

inline constexpr int64_t cache_line = 64;

struct Operand {
    Place place;
    DataType type;
    Role role = Role::input;
    bool is_stretched = false; ///< See Access::stretched.
};

using Operands = InplaceVector<Operand, max_operands>;

/// The index of the first operand with that role, or -1.
inline int find(const Operands &operands, Role role) {
    const Operand *operand = std::ranges::find(operands, role, &Operand::role);
    return operand == operands.end() ? -1 : int(operand - operands.begin());
}

struct Axis : Loop {
    bool is_ragged = false; ///< At its last index, a row has only Box::last_length elements.
};

/// A rectangular piece of a problem, over which every operand's address is linear.
struct Box {
    Operands operands;
    InplaceVector<Axis, max_axes> axes; ///< Innermost first.
    /// A kernel's row is the first axis, or else the first two: a block, and the blocks in the row.
    size_t row_axes = 1;
    int64_t last_length = 0;

    int64_t elements() const;
    int64_t row_length() const { return axes[0].extent * (row_axes == 2 ? axes[1].extent : 1); }
    bool is_contiguous(size_t operand) const {
        return axes[0].strides[operand] == size_of(operands[operand].type);
    }
};

/// Drops axes of size 1, sorts the rest by the strides of the output, and merges those that
/// continue each other in every operand. At least one axis is left.
void normalise(Box &box);

/// Cuts the rows into pieces of `length` elements, and inserts the axis that counts them.
void cut_rows(Box &box, int64_t length);
/// The same, into the fewest nearly equal pieces of whole cache lines and blocks.
void cut_rows_evenly(Box &box, int64_t longest);

} // namespace lanewise::plan
