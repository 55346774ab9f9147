#include "runtime/executable.h"

#include "runtime/settings.h"

namespace lanewise::runtime {

Executable::Executable(const plan::Problem &problem, const expr::Graph &graph,
                       const Pass *first_pass)
    : plan_(plan::make_plan(problem, jit::target_for(settings().isa).vector_bytes,
                            first_pass ? &first_pass->problem : nullptr)) {
    phases_.reserve(plan_.phases.size());
    for (const plan::Phase &phase : plan_.phases)
        phases_.emplace_back(phase,
                             phases_.size() < plan_.first_pass_phases ? first_pass->graph : graph);
}

void Executable::run_with_scratch(Buffers &buffers, int max_threads) const {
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
