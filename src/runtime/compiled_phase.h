#pragma once

#include "expr/graph.h"
#include "jit/kernel.h"
#include "plan/plan.h"

namespace lanewise::runtime {

/// The address of each plan::Buffer, and then of each tensor.
using Buffers = std::array<std::byte *, plan::first_tensor_buffer + max_operands>;

/// A phase with its kernels.
class CompiledPhase {
public:
    CompiledPhase(const plan::Phase &phase, const expr::Graph &graph);

    void run(const Buffers &buffers, int max_threads) const;
    /// The lowest among its kernels'.
    jit::Isa isa() const;

private:
    void run_tasks(const Buffers &buffers, int64_t first, int64_t last) const;
    void run_rows(const Buffers &buffers, int64_t first, int64_t last) const;
    void run_slice(const Buffers &buffers, int64_t task) const;

    const plan::Phase *phase_;
    const jit::Kernel *kernel_;
    const jit::Kernel *flush_ = nullptr;
    const jit::Kernel *total_ = nullptr;
    std::array<jit::Step, max_operands> steps_;
    double nanoseconds_;
};

} // namespace lanewise::runtime
