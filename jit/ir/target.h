#pragma once

#include <cstdint>

namespace lanewise::jit {

/// In rising order: each level can do all that the ones before it can.
enum class Isa : uint8_t { none, avx2, avx512, avx512_bf16 };

/// What a back end can do. Formulas and passes ask about these, never about `isa`.
struct Target {
    Isa isa = Isa::none;
    int vector_bytes = 0;
    int vector_registers = 0;
    int mask_registers = 0;         ///< Free for values. With none, masks live in vector registers.
    int lookup_bytes = 0;           ///< The largest table that `lookup` reads in one cheap step.
    bool has_f64_lookup = false;    ///< Without it, an f64 is looked up as two words.
    bool has_scale = false;         ///< Opcode::scale and Opcode::fraction
    bool has_reciprocal = false;    ///< Opcode::reciprocal
    bool has_fused_logic = false;   ///< Opcode::min_magnitude and Opcode::or_masked
    bool has_word_permute = false;  ///< Opcode::spread_halves and Opcode::gather_halves
    bool has_bf16_rounding = false; ///< Opcode::to_bf16_flushing and Opcode::is_subnormal
};

constexpr Target target_for(Isa isa) {
    // The interpreter's long vectors spread the cost of decoding a node. It takes the formulas of
    // AVX-512 and so gives its f32 and f64 bits, which lets any machine sweep them.
    if (isa == Isa::none)
        return {.isa = isa,
                .vector_bytes = 256,
                .lookup_bytes = 128,
                .has_f64_lookup = true,
                .has_scale = true};
    if (isa == Isa::avx2)
        return {.isa = isa, .vector_bytes = 32, .vector_registers = 16, .lookup_bytes = 16};
    return {.isa = isa,
            .vector_bytes = 64,
            .vector_registers = 32,
            .mask_registers = 5,
            .lookup_bytes = 128,
            .has_f64_lookup = true,
            .has_scale = true,
            .has_reciprocal = true,
            .has_fused_logic = true,
            .has_word_permute = true,
            .has_bf16_rounding = isa == Isa::avx512_bf16};
}

} // namespace lanewise::jit
