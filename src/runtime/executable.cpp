#include "runtime/executable.h"

#include "runtime/settings.h"

namespace lanewise::runtime {

Executable::Executable(const plan::Problem &problem, const expr::Graph &graph)
    : plan_(plan::make_plan(problem, jit::target_for(settings().isa).vector_bytes)) {
    phases_.reserve(plan_.phases.size());
    for (const plan::Phase &phase : plan_.phases) phases_.emplace_back(phase, graph);
}

void Executable::run(Buffers &buffers, int max_threads) const {
    std::unique_ptr<std::byte[]> scratch;
    if (plan_.scratch_bytes > 0) {
        // Aligned by hand: the allocator's own aligned path bypasses its per-thread cache.
        constexpr size_t alignment = 64;
        size_t size = plan_.scratch_bytes + alignment;
        scratch = std::make_unique_for_overwrite<std::byte[]>(size);
        void *start = scratch.get();
        buffers[plan::scratch_buffer] =
            static_cast<std::byte *>(std::align(alignment, plan_.scratch_bytes, start, size));
    }
    buffers[plan::literal_buffer] =
        const_cast<std::byte *>(std::as_bytes(std::span(&plan::literals, 1)).data());
    for (const CompiledPhase &phase : phases_) phase.run(buffers, max_threads);
}

const char *Executable::implementation() const {
    jit::Isa isa = settings().isa;
    for (const CompiledPhase &phase : phases_) isa = std::min(isa, phase.isa());
    return std::array{"interpreter", "jit:avx2", "jit:avx512", "jit:avx512_bf16"}[size_t(isa)];
}

} // namespace lanewise::runtime
