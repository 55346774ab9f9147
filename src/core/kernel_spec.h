#pragma once

#include "core/data_type.h"
#include "core/inplace_vector.h"

namespace lanewise {

/// The tensors of one kernel, the planner's own included.
inline constexpr size_t max_operands = 8;

/// How a kernel steps through an operand along a row.
enum class Access : uint8_t { contiguous, strided, per_row, scalar };

/// What the planner asks of a kernel. It holds no sizes, so one kernel serves endless shapes.
struct KernelSpec {
    enum class Formula : uint8_t {
        primitive, ///< The primitive's expression: its inputs, then its outputs.
        copy,      ///< to = from
        flush,     ///< (run, sum, error): adds the run to the compensated sum, and zeroes it.
        total,     ///< (sum, error, to): the compensated sum, rounded once.
    };
    /// What becomes of the last output.
    enum class Sum : uint8_t {
        none,        ///< It is stored.
        along_row,   ///< Each row's total is stored.
        across_rows, ///< It is added to what its operand holds.
    };
    struct Operand {
        uint8_t type; ///< A DataType.
        Access access;
    };

    Formula formula = Formula::primitive;
    uint8_t compute_type = LW_F32;
    Sum sum = Sum::none;
    uint8_t run = 0;        ///< Along a row: vectors between flushes, or 0 if a row is one run.
    bool is_masked = false; ///< One more operand comes last, whose bits are ANDed into each output.
    InplaceVector<Operand, max_operands> operands;
};

} // namespace lanewise
