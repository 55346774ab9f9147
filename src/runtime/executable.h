#pragma once

#include "runtime/compiled_phase.h"

namespace lanewise::runtime {

/// A problem, planned and compiled. It is immutable, so any number of threads may run it at once.
class Executable {
public:
    Executable(const plan::Problem &problem, const expr::Graph &graph);
    Executable(const Executable &) = delete;

    /// The caller fills in the tensors' buffers. Scratch is allocated before anything is written.
    void run(Buffers &buffers, int max_threads) const;

    /// "jit:avx2", say.
    const char *implementation() const;
    const plan::Plan &plan() const { return plan_; }

private:
    plan::Plan plan_;
    std::vector<CompiledPhase> phases_;
};

} // namespace lanewise::runtime
