#pragma once

#include "plan/plan.h"

namespace lanewise::plan {

enum class Role : uint8_t { input, output, sum, mask };

struct Operand {
    Place place;
    DataType type;
    Role role = Role::input;
    /// It has no memory under the padding of a widened axis, so a padded copy must stand in for it.
    bool lacks_padding = false;
};

/// Inputs, outputs, then at most one mask.
using Operands = InplaceVector<Operand, max_operands>;

struct Axis : Loop {
    int64_t padding = 0;    ///< How many of the last indices are a block's padding.
    bool is_ragged = false; ///< At its last index, the first axis has Box::last_length elements.
};

/// A rectangular piece of a problem, over which every operand's address is linear.
struct Box {
    Operands operands;
    InplaceVector<Axis, max_axes> axes; ///< Innermost first.
    int64_t last_length = 0;

    int64_t elements() const;
    /// The index of the operand with that role, or -1.
    int find(Role role) const;
    bool is_contiguous(size_t operand) const {
        return axes[0].strides[operand] == size_of(operands[operand].type);
    }
};

/// Drops axes of size 1, sorts the rest by the strides of the output, and merges those that
/// continue each other in every operand. At least one axis is left.
void normalise(Box &box);

/// Cuts the first axis into pieces of `length`, and inserts the axis that counts them after it.
void cut_rows(Box &box, int64_t length);

} // namespace lanewise::plan
