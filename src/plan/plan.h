// From shapes and strides to phases of independent tasks. Pure functions: no kernels, no threads.
#pragma once

#include "core/kernel_spec.h"
#include "core/tensor_desc.h"

#include <optional>
#include <vector>

namespace lanewise::plan {

/// The memory that a plan refers to. The caller numbers its own from first_caller_buffer.
enum Buffer : int { scratch_buffer, literal_buffer, table_buffer, first_caller_buffer };

/// The contents of literal_buffer: a zero and a mask, each valid in any type.
inline constexpr std::array<uint64_t, 2> literals{0, ~uint64_t{}};

struct Place {
    int buffer = scratch_buffer;
    int64_t offset = 0; ///< In bytes, like every stride of a plan.
};

/// A descriptor seen on the axes of a problem. It is broadcast along those that it lacks.
struct Tensor {
    const TensorDesc *desc;
    int first_axis = 0; ///< The problem's axis on which its own first one lies.
    Place pointer{};
};

/// Something to compute for each index of a shape.
struct Problem {
    std::span<const int64_t> shape;
    InplaceVector<Tensor, max_operands> tensors; ///< Inputs, then outputs.
    int input_count = 0;
    bool sums_last_output = false; ///< Along the axes on which it is broadcast.
    DataType compute_type = LW_F32;
    bool keeps_bits = false; ///< It is a copy within one type, which must not touch even a NaN.
};

using Strides = std::array<int64_t, max_operands>;

inline constexpr size_t max_axes = 32;

struct Loop {
    int64_t extent = 1;
    Strides strides{};
};

/// The rows of an accumulator that a task keeps on its stack: the run, the sum and its error.
inline constexpr int64_t accumulator_bytes = 5120;

/// How a phase sums across rows. The rows that share a result are consecutive, and are cut into
/// slices. A task adds up one slice in its accumulator, which the kernel takes for its sum, and
/// writes the total to the sum's place.
struct Accumulation {
    int64_t rows = 0; ///< For each result.
    int64_t slices = 1;
    int64_t slice_stride = 0; ///< Between the totals of successive slices.
    int64_t run = 0;          ///< Rows between flushes; 0 if a slice is one run.
    KernelSpec::Operand total;
};

/// One kernel over one rectangular piece. Its tasks are independent; phases run in order.
struct Phase {
    Phase() {} // NOLINT(modernize-use-equals-default): that would zero all unused capacity.

    KernelSpec kernel;
    InplaceVector<Place, max_operands> places;
    Loop row;                ///< Its elements, and the strides between them.
    Loop rows;               ///< The loop that the kernel runs itself.
    std::vector<Loop> outer; ///< Innermost first.
    /// At the last index of this loop, 0 being `rows` and 1 the first outer one, a row is shorter.
    int ragged_loop = 0;
    int64_t last_length = 0;
    bool rows_join = false; ///< Each row continues the one before, so a call may take them as one.
    std::optional<Accumulation> accumulation;
    int64_t tasks = 0; ///< A task is a row, or a slice of an accumulation.
    int64_t elements = 0;
};

struct alignas(64) TableLine {
    std::array<uint32_t, 16> words;
};

struct Plan {
    std::vector<Phase> phases;
    std::vector<TableLine> tables; ///< The contents of table_buffer.
    int64_t scratch_bytes = 0;
    size_t first_pass_phases = 0;
};

/// The plan depends on nothing else, so neither does the order of any sum.
///
/// A `first_pass` has one output, which is written last, since it may be an input of `problem`.
Plan make_plan(const Problem &problem, int vector_bytes, const Problem *first_pass = nullptr);

/// The helpers of an accumulating phase.
KernelSpec flush_kernel(const Phase &phase);
KernelSpec total_kernel(const Phase &phase);

} // namespace lanewise::plan
