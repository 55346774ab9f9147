#pragma once

#include "runtime/compiled_phase.h"
#include "runtime/schedule.h"

namespace lanewise::runtime {

/// Kernels take every pointer as writable, and write through those of their outputs alone.
inline std::byte *address_of(const void *memory) {
    return static_cast<std::byte *>(const_cast<void *>(memory));
}

/// A schedule, planned and compiled. It is immutable, so any number of threads may run it at once.
class Executable {
public:
    /// Uses the schedule up.
    explicit Executable(Schedule &schedule);
    Executable(const Executable &) = delete;

    /// The caller fills in its own buffers. Scratch is allocated before anything is written.
    void run(Buffers buffers, int max_threads) const {
        buffers[plan::literal_buffer] = address_of(&plan::literals);
        buffers[plan::table_buffer] = address_of(plan_.tables.data());
        plan_.scratch_bytes > 0 ? run_with_scratch(buffers, max_threads)
                                : run_phases(buffers, max_threads);
    }

    /// "jit:avx2", say.
    const char *implementation() const;
    const plan::Plan &plan() const { return plan_; }

private:
    void run_with_scratch(Buffers buffers, int max_threads) const;
    void run_phases(Buffers buffers, int max_threads) const {
        for (const CompiledPhase &phase : phases_) phase.run(buffers, max_threads);
    }

    plan::Plan plan_;
    std::vector<CompiledPhase> phases_;
};

} // namespace lanewise::runtime
