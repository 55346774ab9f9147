#pragma once

#include "expr/graph.h"
#include "jit/kernel.h"
#include "plan/plan.h"

namespace lanewise::runtime {

/// The address of each plan::Buffer, and then of the caller's.
using Buffers = std::byte **;

using Pointers = std::array<std::byte *, max_operands>;

/// A phase with its kernels.
class CompiledPhase {
public:
    CompiledPhase(const plan::Phase &phase, const expr::Graph &graph);

    void run(Buffers buffers, int max_threads) const {
        if (!is_one_call_) return run_in_parts(buffers, max_threads);
        Pointers pointers;
        std::ranges::transform(phase_->places, pointers.begin(), [&](const plan::Place &place) {
            return buffers[place.buffer] + place.offset;
        });
        (*kernel_)(pointers.data(), steps_.data(), phase_->rows.extent, phase_->row.extent,
                   phase_->last_length);
    }

    /// The lowest among its kernels'.
    jit::Isa isa() const;

private:
    void run_in_parts(Buffers buffers, int max_threads) const;
    void run_tasks(Buffers buffers, int64_t first, int64_t last) const;
    void run_rows(Buffers buffers, int64_t first, int64_t last) const;
    /// One call of the kernel, past the caches as far as the pointers allow.
    void stream(Pointers pointers, int64_t rows, int64_t length, int64_t last_length) const;
    void run_slice(Buffers buffers, int64_t task) const;

    const plan::Phase *phase_;
    const jit::Kernel *kernel_;
    const jit::Kernel *streaming_ = nullptr; ///< Only if the output would not fit the caches.
    const jit::Kernel *flush_ = nullptr;
    const jit::Kernel *total_ = nullptr;
    std::array<jit::Step, max_operands> steps_;
    double nanoseconds_;
    bool is_one_call_; ///< Small tensors are most often this, and every nanosecond shows on them.
};

} // namespace lanewise::runtime
