#pragma once

#include "core/data_type.h"
#include "core/inplace_vector.h"

#include <limits>

namespace lanewise {

/// The tensors of one kernel, the planner's own included.
inline constexpr size_t max_operands = 16;

/// Operands come in this order.
enum class Role : uint8_t {
    input,
    output,
    result,     ///< An output that has one element for all those of a reduction.
    column_sum, ///< An output that all rows are added to.
    mask,       ///< Its bits are ANDed into every output and term, to zero the padding of blocks.
    lanes,      ///< For each element, the lane of a stretched input that it takes.
    stash,      ///< A task's own row of the compute type, for what two stages need.
    parameters, ///< The graph's, parameter_bytes apart.
};

inline constexpr int64_t parameter_bytes = 8;
inline constexpr int64_t stash_bytes = 32768;

/// How a kernel steps through an operand along a row. jit::Access explains all but one.
enum class Access : uint8_t {
    contiguous,
    planar,
    tile,
    strided,
    panel,
    block,
    per_step,
    repeated,
    per_row,
    scalar,
    stretched, ///< One vector for the whole row, spread over it by the `lanes` operand.
};

constexpr bool advances(Access access) { return access < Access::repeated; }

constexpr bool is_of_panels(Access access) {
    return access == Access::panel || access == Access::block || access == Access::repeated;
}

/// How a reduction joins two values.
enum class Combine : uint8_t {
    sum,
    product,
    minimum,
    maximum,
    largest, ///< A cheaper maximum, which may or may not keep a NaN.
};

/// The result of a reduction over no elements.
constexpr float identity_of(Combine combine) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    return std::array{0.0F, 1.0F, infinity, -infinity, -infinity}[size_t(combine)];
}

/// Something for each axis of a bundle, from the innermost.
using PerBundleAxis = std::array<uint8_t, 3>;

/// What one step of a kernel holds, and which of that a reduction joins. With neither a panel nor a
/// bundle, it is one vector of the row.
struct StepShape {
    /// If not 0, a step is one column of this many elements, in as many vectors as they need.
    uint8_t panel = 0;
    /// Each column is a small tensor of these extents, and a step has a vector for each element.
    PerBundleAxis bundle{1, 1, 1};
    /// A bundle's vectors are left as they lie in a contiguous operand, column after column.
    bool in_memory_order = false;

    PerBundleAxis reduces_bundle{};
    bool reduces_lanes = false;
    bool reduces_steps = false;
    uint8_t ways = 1; ///< The vectors in which a row is reduced. See jit/ir/fold.h.
    uint8_t run = 0;  ///< Terms in each way between the flushes of a sum; 0 if a row is one run.

    int bundle_size() const { return bundle[0] * bundle[1] * bundle[2]; }
    /// The elements in a column.
    int width() const { return panel > 0 ? panel : bundle_size(); }
    bool reduces() const {
        return reduces_lanes || reduces_steps || reduces_bundle != PerBundleAxis{};
    }
};

/// What the planner asks of a kernel. Its only sizes are those of a step, so one kernel serves
/// endless shapes.
struct KernelSpec {
    enum class Formula : uint8_t {
        primitive, ///< The primitive's expression.
        copy,      ///< to = from, reduced with `combine` if `to` is a result.
        join,      ///< The outputs' columns, one after the other, are those of the inputs.
        flush,     ///< (run, sum, error): adds the run to the compensated sum, and zeroes it.
        total,     ///< (run, sum, error, to): their total, rounded once.
    };
    struct Operand {
        uint8_t type; ///< A DataType.
        Access access;
        Role role = Role::input;
        /// How far its own elements of a column lie apart along each axis of the bundle. In a
        /// join, the first is their count.
        PerBundleAxis weights{};
        uint8_t padding = 0; ///< The zeros that follow each column of a contiguous output.
    };
    struct Head {
        Formula formula = Formula::primitive;
        uint8_t compute_type = LW_F32;
        Combine combine = Combine::sum;
        bool accumulates = false;    ///< The result is joined with what it holds.
        bool bypasses_cache = false; ///< Its one output is stored past the caches.
        bool overlaps_rows = false;  ///< See jit::Program.
        StepShape step{};
    };

    Head head;
    InplaceVector<Operand, max_operands> operands;

    /// Whether its rows were laid out for one number of lanes, and must start where they do.
    bool depends_on_lanes() const {
        return head.step.panel > 0 || head.step.bundle_size() > 1 || head.step.reduces() ||
               std::ranges::any_of(operands, [](const Operand &operand) {
                   return operand.role == Role::lanes || operand.padding > 0;
               });
    }

    /// The elements that an operand has in one column, or in a whole row if it stands still.
    int width_of(const Operand &operand) const {
        if (is_of_panels(operand.access)) return head.step.panel;
        if (head.formula == Formula::join) return operand.weights[0];
        int width = 1 + operand.padding;
        for (size_t k = 0; k < operand.weights.size(); ++k)
            width += (head.step.bundle[k] - 1) * operand.weights[k];
        return width;
    }

    /// The index of the first operand with that role, or -1.
    int find(Role role) const {
        const Operand *operand = std::ranges::find(operands, role, &Operand::role);
        return operand == operands.end() ? -1 : int(operand - operands.begin());
    }
};

} // namespace lanewise
