#include "runtime/compiled_phase.h"

#include "core/integers.h"
#include "runtime/kernel_cache.h"
#include "runtime/threads.h"

#include <cstring>
#include <utility>

namespace lanewise::runtime {
namespace {

// The speed of a core on data in its own caches: an estimate that errs towards fast.
constexpr double nanoseconds_per_instruction = 0.08;
constexpr double nanoseconds_per_byte = 0.008;

/// An output that fits the last-level cache should stay there for the next layer. The size is
/// that of one core complex: the system reports the sum over a socket, which no core can use.
constexpr int64_t last_level_cache_bytes = 32 << 20;
/// Each call ends with a fence, which this much data hides.
constexpr int64_t least_streamed_call = 64 << 10;

/// For one output, whose vectors follow each other in memory.
bool is_worth_streaming(const plan::Phase &phase) {
    const KernelSpec &spec = phase.kernel;
    const int64_t width = spec.head.step.width();
    if (phase.columns * width * int64_t{sizeof(double)} <= last_level_cache_bytes) return false;
    if (phase.accumulation ||
        std::ranges::count(spec.operands, Role::output, &KernelSpec::Operand::role) != 1)
        return false;
    const int output = spec.find(Role::output);
    const Access access = spec.operands[output].access;
    const int64_t column_bytes =
        spec.width_of(spec.operands[output]) * size_of(DataType(spec.operands[output].type));
    const int64_t row_bytes = phase.row.extent * column_bytes;
    const bool keeps_alignment =
        column_bytes % plan::cache_line == 0 || plan::cache_line % column_bytes == 0;
    const bool is_dense =
        access == Access::contiguous || (access == Access::block && keeps_alignment);
    return is_dense && phase.columns * column_bytes > last_level_cache_bytes &&
           row_bytes >= plan::cache_line * 4 &&
           phase.rows.extent * row_bytes >= least_streamed_call;
}

/// Sets an accumulator to what leaves any term as it is.
void clear(std::byte *accumulator, int64_t bytes, Combine combine, DataType type) {
    if (combine == Combine::sum)
        std::memset(accumulator, 0, bytes);
    else if (type == LW_F64)
        std::fill_n(reinterpret_cast<double *>(accumulator), bytes / 8, identity_of(combine));
    else
        std::fill_n(reinterpret_cast<float *>(accumulator), bytes / 4, identity_of(combine));
}

/// A position among the rows of a phase, which are numbered with the innermost loop running
/// fastest.
class Cursor {
public:
    Cursor(const plan::Phase &phase, Buffers buffers, int64_t row) : phase_(phase) {
        for (size_t k = 0; k < phase.places.size(); ++k)
            pointers[k] = buffers[phase.places[k].buffer] + phase.places[k].offset;
        for (size_t level = 0; level <= phase.outer.size(); ++level) {
            indices_[level] = 0;
            if (row == 0) continue;
            move(level, row % loop(level).extent);
            row /= loop(level).extent;
        }
    }

    /// How many rows one call can take from here.
    int64_t rows_ahead() const { return phase_.rows.extent - indices_[0]; }

    /// The length of the row that lies `ahead` rows on, within the same call.
    int64_t length(int64_t ahead) const {
        const size_t level = phase_.ragged_loop;
        const int64_t index = indices_[level] + (level == 0 ? ahead : 0);
        return index + 1 == loop(level).extent ? phase_.last_length : phase_.row.extent;
    }

    /// There must be a row there.
    void advance(int64_t rows) {
        size_t level = 0;
        for (; indices_[level] + rows == loop(level).extent; ++level, rows = 1)
            move(level, -indices_[level]);
        move(level, rows);
    }

    Pointers pointers;

private:
    const plan::Loop &loop(size_t level) const {
        return level == 0 ? phase_.rows : phase_.outer[level - 1];
    }

    void move(size_t level, int64_t distance) {
        indices_[level] += distance;
        const plan::Strides &strides = loop(level).strides;
        for (size_t k = 0, count = phase_.places.size(); k < count; ++k)
            pointers[k] += distance * strides[k];
    }

    const plan::Phase &phase_;
    std::array<int64_t, plan::max_axes> indices_;
};

} // namespace

CompiledPhase::CompiledPhase(const plan::Phase &phase, const expr::Graph &graph)
    : phase_(&phase), kernel_(&find_kernel(graph, phase.kernel)) {
    int bytes = 0;
    for (size_t k = 0; k < phase.places.size(); ++k) {
        steps_[k] = {phase.rows.strides[k], phase.row.strides[k]};
        const KernelSpec::Operand &operand = phase.kernel.operands[k];
        if (advances(operand.access))
            bytes += size_of(DataType(operand.type)) * phase.kernel.width_of(operand);
    }
    nanoseconds_ = double(phase.columns) * std::max(kernel_->cost() * nanoseconds_per_instruction,
                                                    bytes * nanoseconds_per_byte);
    is_one_call_ = nanoseconds_ < least_parallel_nanoseconds && phase.outer.empty() &&
                   !phase.rows_join && !phase.accumulation && phase.kernel.find(Role::stash) < 0;
    if (is_worth_streaming(phase)) {
        KernelSpec spec = phase.kernel;
        spec.head.bypasses_cache = true;
        streaming_ = &find_kernel(graph, spec);
    }
    if (!phase.accumulation) return;
    total_ = &find_kernel(graph, plan::total_kernel(phase));
    if (phase.accumulation->run > 0) flush_ = &find_kernel(graph, plan::flush_kernel(phase));
}

jit::Isa CompiledPhase::isa() const {
    jit::Isa isa = kernel_->isa();
    for (const jit::Kernel *helper : {streaming_, flush_, total_})
        if (helper) isa = std::min(isa, helper->isa());
    return isa;
}

void CompiledPhase::run_in_parts(Buffers buffers, int max_threads) const {
    if (nanoseconds_ < least_parallel_nanoseconds) return run_tasks(buffers, 0, phase_->tasks);
    using Context = std::pair<const CompiledPhase &, Buffers>;
    const Context context{*this, buffers};
    const auto run = [](const void *erased, int64_t first, int64_t last) {
        const auto &[self, memory] = *static_cast<const Context *>(erased);
        self.run_tasks(memory, first, last);
    };
    run_in_parallel({phase_->tasks, nanoseconds_, run, &context}, max_threads);
}

void CompiledPhase::run_tasks(Buffers buffers, int64_t first, int64_t last) const {
    if (!total_)
        return run_rows(buffers, first * phase_->rows_per_task, last * phase_->rows_per_task);
    for (int64_t task = first; task < last; ++task) run_slice(buffers, task);
}

void CompiledPhase::run_rows(Buffers buffers, int64_t first, int64_t last) const {
    Cursor cursor(*phase_, buffers, first);
    alignas(64) std::array<std::byte, stash_bytes> stash;
    if (const int k = phase_->kernel.find(Role::stash); k >= 0) cursor.pointers[k] = stash.data();
    for (int64_t left = last - first;;) {
        const int64_t rows = std::min(cursor.rows_ahead(), left);
        const int64_t length = cursor.length(0), last_length = cursor.length(rows - 1);
        const bool joined = phase_->rows_join;
        const int64_t call_rows = joined ? 1 : rows;
        const int64_t call_last = joined ? (rows - 1) * length + last_length : last_length;
        if (streaming_)
            stream(cursor.pointers, call_rows, length, call_last);
        else
            (*kernel_)(cursor.pointers.data(), steps_.data(), call_rows, length, call_last);
        left -= rows;
        if (left == 0) return;
        cursor.advance(rows);
    }
}

void CompiledPhase::stream(Pointers pointers, int64_t rows, int64_t length,
                           int64_t last_length) const {
    const KernelSpec &spec = phase_->kernel;
    const int output = spec.find(Role::output),
              size = size_of(DataType(spec.operands[output].type));
    const auto to_next_line = int64_t(-uintptr_t(pointers[output]) % plan::cache_line);
    // In place, the lines are in the cache already.
    const bool is_in_place =
        std::count(pointers.begin(), pointers.begin() + output, pointers[output]) > 0;
    const bool rows_keep_alignment = rows == 1 || steps_[output].row % plan::cache_line == 0;
    const int64_t head = to_next_line / size;
    const bool can_peel =
        rows == 1 && !spec.depends_on_lanes() && to_next_line % size == 0 && head < last_length;
    if (is_in_place || !rows_keep_alignment || (to_next_line > 0 && !can_peel))
        return (*kernel_)(pointers.data(), steps_.data(), rows, length, last_length);

    if (head > 0) (*kernel_)(pointers.data(), steps_.data(), 1, head, head);
    for (size_t k = 0; k < phase_->places.size(); ++k)
        if (advances(spec.operands[k].access)) pointers[k] += head * steps_[k].lane;
    (*streaming_)(pointers.data(), steps_.data(), rows, length, last_length - head);
}

void CompiledPhase::run_slice(Buffers buffers, int64_t task) const {
    const plan::Accumulation &plan = *phase_->accumulation;
    const size_t sum = phase_->kernel.find(Role::result);
    const int64_t result = task / plan.slices, slice = task % plan.slices;
    const auto start = [&](int64_t index) {
        return index * (plan.rows / plan.slices) + std::min(index, plan.rows % plan.slices);
    };
    Cursor cursor(*phase_, buffers, result * plan.rows + start(slice));
    // A short row that is summed leaves the result its full length; one that is kept does not.
    const bool sums_ragged =
        phase_->ragged_loop == 0 || phase_->outer[phase_->ragged_loop - 1].strides[sum] == 0;
    const int64_t width = sums_ragged ? phase_->row.extent : cursor.length(0);

    alignas(64) std::array<std::byte, 3 * plan::accumulator_bytes> accumulator;
    const auto type = DataType(phase_->kernel.head.compute_type);
    const int64_t bytes = round_up(width * size_of(type), 64);
    std::byte *const run = accumulator.data();
    clear(run, flush_ ? 3 * bytes : bytes, plan.combine, type);
    // The sum stands still across these rows, so the accumulator can take its pointer.
    std::byte *const total = std::exchange(cursor.pointers[sum], run) + slice * plan.slice_stride;
    // The operands of both helpers. Without flushes there is only the run and the total.
    const std::array parts{run, flush_ ? run + bytes : total, run + 2 * bytes, total};
    const std::array part_steps{jit::Step{}, flush_ ? jit::Step{} : steps_[sum], jit::Step{},
                                steps_[sum]};

    for (int64_t left = start(slice + 1) - start(slice), in_run = 0;;) {
        const int64_t rows =
            std::min({cursor.rows_ahead(), left, flush_ ? plan.run - in_run : left});
        (*kernel_)(cursor.pointers.data(), steps_.data(), rows, cursor.length(0),
                   cursor.length(rows - 1));
        left -= rows;
        if (left == 0) break;
        cursor.advance(rows);
        in_run += rows;
        if (in_run != plan.run) continue;
        (*flush_)(parts.data(), part_steps.data(), 1, width, width);
        in_run = 0;
    }
    (*total_)(parts.data(), part_steps.data(), 1, width, width);
}

} // namespace lanewise::runtime
