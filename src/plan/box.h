#pragma once

#include "plan/plan.h"

namespace lanewise::plan {

struct Operand {
    Place place;
    DataType type;
    Role role = Role::input;
    bool is_stretched = false; ///< See Access::stretched.
    uint8_t padding = 0;       ///< Zeros to write after each run of contiguous elements.
};

inline Operand identity_literal(Combine combine) {
    return {
        {literal_buffer, int64_t(offsetof(Literals, identities) + sizeof(float) * size_t(combine))},
        LW_F32};
}

/// For the bits of two elements of one or two bytes.
constexpr DataType twice_as_wide(DataType type) { return size_of(type) == 1 ? LW_BF16 : LW_F32; }

using Operands = InplaceVector<Operand, max_operands>;

/// The index of the first operand with that role, or -1.
inline int find(const Operands &operands, Role role) {
    const Operand *operand = std::ranges::find(operands, role, &Operand::role);
    return operand == operands.end() ? -1 : int(operand - operands.begin());
}

struct Axis : Loop {
    bool is_ragged = false; ///< At its last index, a row has only Box::last_length columns.
    bool is_reduced = false;
};

/// What the kernels of one compute type work with.
struct Vector {
    int lanes;
    int ways; ///< See StepShape.
    bool has_masks;
};

struct Box;

/// How a kernel's vectors lie on a box. See StepShape.
struct Form {
    enum Kind : uint8_t { plain, panel, bundle };

    Kind kind = plain;
    size_t loop = 0;                  ///< The axis that is the kernel's row.
    InplaceVector<size_t, 3> inner{}; ///< Those that make up a column.
    int64_t chunk =
        0; ///< If not 0, the one inner axis is longer, and is taken this much at a time.
    bool in_memory_order = false;
    double cost = 0; ///< In cycles for each element.

    int64_t extent(const Box &box, size_t k) const;
    int64_t width(const Box &box) const;
    bool reduces_within(const Box &box) const;
    bool holds_whole(size_t axis) const {
        return axis == loop || (chunk == 0 && std::ranges::count(inner, axis) > 0);
    }
};

/// A rectangular piece of a problem, over which every operand's address is linear.
struct Box {
    Operands operands;
    InplaceVector<Axis, max_axes> axes; ///< Innermost first.
    Form form;                          ///< Its axes come first: the inner ones, and then the loop.
    int64_t last_length = 0;

    int64_t elements() const;
    int64_t terms() const; ///< Of each reduction.
    size_t row_axes() const { return form.loop + 1; }
    const Axis &row() const { return axes[form.loop]; }

    bool is_contiguous(size_t operand) const {
        return axes[0].strides[operand] == size_of(operands[operand].type);
    }
};

inline int64_t Form::extent(const Box &box, size_t k) const {
    return chunk > 0 ? chunk : box.axes[inner[k]].extent;
}

inline int64_t Form::width(const Box &box) const {
    int64_t elements = 1;
    for (size_t k = 0; k < inner.size(); ++k) elements *= extent(box, k);
    return elements;
}

inline bool Form::reduces_within(const Box &box) const {
    return std::ranges::any_of(inner, [&](size_t axis) { return box.axes[axis].is_reduced; });
}

/// Drops axes of size 1, sorts the rest by the strides of the output, and merges those that
/// continue each other in every operand. At least one axis is left.
void normalise(Box &box);

/// Gives the box its form.
void arrange(Box &box, Form form);

/// Cuts the rows into pieces of `length` columns, and inserts the axis that counts them.
void cut_rows(Box &box, int64_t length);
/// The same, into the fewest nearly equal pieces of whole cache lines.
void cut_rows_evenly(Box &box, int64_t longest);

} // namespace lanewise::plan
