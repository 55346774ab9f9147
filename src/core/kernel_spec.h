#pragma once

#include "core/data_type.h"
#include "core/inplace_vector.h"

namespace lanewise {

/// The tensors of one kernel, the planner's own included.
inline constexpr size_t max_operands = 8;

/// Operands come in this order.
enum class Role : uint8_t {
    input,
    output,
    sum,   ///< An output that several elements add up to.
    mask,  ///< Its bits are ANDed into every output, which zeroes the padding of blocks.
    lanes, ///< For each element, the lane of a stretched input that it takes.
};

/// How a kernel steps through an operand along a row.
enum class Access : uint8_t {
    contiguous,
    tile_rows,    ///< The row is made of square tiles, and each vector is a row of one.
    tile_columns, ///< The same for an input that must be transposed.
    strided,
    per_block, ///< One element for each block of the row.
    repeated,  ///< One block for the whole row.
    stretched, ///< One vector for the whole row, spread over it by the `lanes` operand.
    per_row,
    scalar, ///< One element for all rows.
};

/// What the planner asks of a kernel. It holds no sizes, so one kernel serves endless shapes.
struct KernelSpec {
    enum class Formula : uint8_t {
        primitive, ///< The primitive's expression.
        copy,      ///< to = from
        flush,     ///< (run, sum, error): adds the run to the compensated sum, and zeroes it.
        total,     ///< (run, sum, error, to): their total, rounded once.
    };
    /// A contiguous sum is added to what it holds. Any other is written with the total of the
    /// elements of the row that share it.
    struct Operand {
        uint8_t type; ///< A DataType.
        Access access;
        Role role = Role::input;
    };

    Formula formula = Formula::primitive;
    uint8_t compute_type = LW_F32;
    uint8_t block = 0;           ///< If not 0, a row is made of whole blocks of this many vectors.
    uint8_t run = 0;             ///< Steps between the flushes of a sum, or 0 if a row is one run.
    bool bypasses_cache = false; ///< See jit::Program.
    InplaceVector<Operand, max_operands> operands;

    /// Whether its rows were laid out for one number of lanes, and must start where they do.
    bool depends_on_lanes() const { return block > 0 || find(Role::lanes) >= 0; }

    /// The index of the first operand with that role, or -1.
    int find(Role role) const {
        const Operand *operand = std::ranges::find(operands, role, &Operand::role);
        return operand == operands.end() ? -1 : int(operand - operands.begin());
    }
};

} // namespace lanewise
