// From shapes and strides to phases of independent tasks. Pure functions: no kernels, no threads.
#pragma once

#include "core/integers.h"
#include "core/kernel_spec.h"
#include "core/tensor_desc.h"

#include <optional>
#include <utility>
#include <vector>

namespace lanewise::plan {

/// The memory that a plan refers to. The caller numbers its own from first_caller_buffer.
enum Buffer : int { scratch_buffer, literal_buffer, table_buffer, first_caller_buffer };

/// The contents of literal_buffer.
struct Literals {
    uint64_t ones = ~uint64_t{};
    std::array<float, 5> identities{identity_of(Combine::sum), identity_of(Combine::product),
                                    identity_of(Combine::minimum), identity_of(Combine::maximum),
                                    identity_of(Combine::largest)};
};
inline constexpr Literals literals;

inline constexpr int64_t cache_line = 64;

struct Place {
    int buffer = scratch_buffer;
    int64_t offset = 0; ///< In bytes, like every stride of a plan.
};

/// A descriptor seen on the axes of a problem. It is broadcast along those that it lacks.
struct Tensor {
    const TensorDesc *desc;
    int first_axis = 0; ///< The problem's axis on which its own first one lies.
    Place pointer{};
    /// On this axis, if there is one, the problem covers only the indices from `window_start` on.
    int window_axis = -1;
    int64_t window_start = 0;
};

/// The tensor's own axis that lies on a problem's; -1 if it is broadcast there.
inline int own_axis(const Tensor &tensor, std::span<const int64_t> shape, int axis) {
    const int own = axis - tensor.first_axis;
    const bool has_it = own >= 0 && own < tensor.desc->rank;
    return has_it && (tensor.desc->dims[own] == shape[axis] || axis == tensor.window_axis) ? own
                                                                                           : -1;
}

/// What a kernel is to compute, as far as the planner needs to know.
struct Work {
    /// A problem's is `primitive`, or `join` for a concat or split, whose whole has the window
    /// axis.
    KernelSpec::Formula formula = KernelSpec::Formula::copy;
    DataType compute_type = LW_F32;
    bool keeps_bits = false; ///< It is a copy within one type, which must not touch even a NaN.
    int pass = 0;            ///< Handed on to its phases.
    std::optional<Place> parameters{};
    int weight = 0; ///< Vector instructions for each vector, roughly.

    int reductions = 0;
    /// Otherwise the one reduction goes straight to the one result, and may be done in parts.
    bool needs_whole_rows = false;
    Combine combine = Combine::sum; ///< Of that one.
    bool wants_stash = false;       ///< See Role::stash.
    /// The most terms along a row, and across rows, that a chain may add up before a flush. The
    /// planner sets them; 0 allows any number.
    int run_along = 0;
    int run_across = 0;
};

/// Something to compute for each index of a shape.
struct Problem {
    std::span<const int64_t> shape;
    InplaceVector<Tensor, max_operands> tensors; ///< In the order of their roles.
    int input_count = 0;
    int result_count = 0;
    int column_sum_count = 0; ///< These have the shape of a row.
    /// The axes that make up a row, as bits, but for those of size 1. Results are broadcast on
    /// them.
    unsigned reduced_axes = 0;
    Work work{};

    bool reduces(int axis) const { return (reduced_axes >> axis & 1) != 0; }
    bool has_blocks() const {
        return std::ranges::any_of(
            tensors, [](const Tensor &tensor) { return tensor.desc->block_count > 0; });
    }
};

using Strides = std::array<int64_t, max_operands>;

/// Zeros that GCC cannot see. It would clear each Loop with `rep stos`, which is slow to start.
extern const Strides no_strides;

inline constexpr size_t max_axes = 32;

struct Loop {
    int64_t extent = 1;
    Strides strides = no_strides;
};

/// The rows of an accumulator that a task keeps on its stack: the run, the sum and its error.
inline constexpr int64_t accumulator_bytes = 16384;
/// Such rows crowd the streams out of the first-level cache, which costs less than restarting the
/// prefetcher only for tensors that come from beyond the second. Other rows stop at this.
inline constexpr int64_t cached_strip_bytes = 5120;
inline constexpr int64_t second_level_elements = 1 << 20;

/// How a phase reduces across rows. The rows that share a result are consecutive, and are cut into
/// slices. A task joins one slice in its accumulator, which the kernel takes for its result, and
/// writes the total to the result's place.
struct Accumulation {
    int64_t rows = 0; ///< For each result.
    int64_t slices = 1;
    int64_t slice_stride = 0; ///< Between the totals of successive slices.
    int64_t run = 0;          ///< Rows between flushes; 0 if a slice is one run.
    Combine combine = Combine::sum;
    KernelSpec::Operand total;
};

/// One kernel over one rectangular piece. Its tasks are independent; phases run in order.
struct Phase {
    Phase() {} // NOLINT(modernize-use-equals-default): that would zero all unused capacity.

    int pass = 0;
    KernelSpec kernel;
    InplaceVector<Place, max_operands> places;
    Loop row;                ///< Its columns, and the strides that the accesses speak of.
    Loop rows;               ///< The loop that the kernel runs itself.
    std::vector<Loop> outer; ///< Innermost first.
    /// At the last index of this loop, 0 being `rows` and 1 the first outer one, a row is shorter.
    int ragged_loop = 0;
    int64_t last_length = 0;
    bool rows_join = false; ///< Each row continues the one before, so a call may take them as one.
    std::optional<Accumulation> accumulation;
    int64_t tasks = 0; ///< A task is some rows, or a slice of an accumulation.
    int64_t rows_per_task = 1;
    int64_t columns = 0; ///< Of all rows.
};

struct alignas(64) TableLine {
    std::array<uint32_t, 16> words;
};

struct Plan {
    std::vector<Phase> phases;
    std::vector<TableLine> tables; ///< The contents of table_buffer.
    int64_t scratch_bytes = 0;

    Place allocate(int64_t bytes) {
        return {scratch_buffer,
                std::exchange(scratch_bytes, scratch_bytes + round_up(bytes, cache_line))};
    }
};

/// Appends the problem's phases. They depend on nothing else, so neither does the order of any sum.
///
/// False, with nothing appended, if it is a join or needs whole rows, and no one kernel suits it.
bool extend(Plan &plan, const Problem &problem, int vector_bytes);

/// The helpers of an accumulating phase.
KernelSpec flush_kernel(const Phase &phase);
KernelSpec total_kernel(const Phase &phase);

} // namespace lanewise::plan
