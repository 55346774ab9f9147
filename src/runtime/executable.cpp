#include "runtime/executable.h"

#include "runtime/settings.h"

namespace lanewise::runtime {

Executable::Executable(Schedule &schedule)
    : plan_(schedule.make_plan(jit::target_for(settings().isa).vector_bytes)) {
    phases_.reserve(plan_.phases.size());
    for (const plan::Phase &phase : plan_.phases)
        phases_.emplace_back(phase, schedule.graph_of(phase));
}

void Executable::run_with_scratch(Buffers buffers, int max_threads) const {
    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };
    const size_t lines = plan_.scratch_bytes / sizeof(Line);
    std::array<Line, 192> on_stack;
    const auto on_heap =
        lines > on_stack.size() ? std::make_unique_for_overwrite<Line[]>(lines) : nullptr;
    buffers[plan::scratch_buffer] = address_of(on_heap ? on_heap.get() : on_stack.data());
    run_phases(buffers, max_threads);
}

const char *Executable::implementation() const {
    jit::Isa isa = settings().isa;
    for (const CompiledPhase &phase : phases_) isa = std::min(isa, phase.isa());
    return std::array{"interpreter", "jit:avx2", "jit:avx512", "jit:avx512_bf16"}[size_t(isa)];
}

} // namespace lanewise::runtime
