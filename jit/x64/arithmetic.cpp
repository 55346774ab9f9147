#include "jit/x64/assembler.h"

#include <fmt/format.h>

// The f32 or the f64 form of an instruction, by the local `wide`.
#define REAL(name, ...) (wide ? name##pd(__VA_ARGS__) : name##ps(__VA_ARGS__))
#define INTEGER(name, ...) (wide ? name##q(__VA_ARGS__) : name##d(__VA_ARGS__))

namespace lanewise::jit::x64 {

using Xbyak::Xmm;
using Xbyak::Ymm;

namespace {

/// Xbyak asks for a Ymm where it takes a ymm or a zmm register.
Ymm whole(const Xmm &reg) { return Ymm(reg.getIdx(), reg.getKind(), int(reg.getBit())); }

[[noreturn]] void cannot_encode(Opcode opcode) {
    throw std::logic_error(fmt::format("{} has no encoding", info(opcode).name));
}

} // namespace

void Assembler::emit(const Instruction &instruction) {
    const Type type = instruction.type, operand_type = instruction.operand_type;
    auto [a, b, c] = instruction.operands;
    const Xmm result = vector(instruction.result, type);
    switch (instruction.opcode) {
    case Opcode::move: return emit_move(instruction);
    case Opcode::fma:
    case Opcode::fms:
    case Opcode::fnma: return emit_fused(instruction, result);
    case Opcode::compare:
    case Opcode::int_greater:
        return with_operand(b, operand_type, [&](const Operand &right) {
            emit_compare(instruction, vector(a, operand_type), right);
        });
    case Opcode::select:
    case Opcode::select_rare:
        return with_operand(
            b, type, [&](const Operand &if_set) { emit_select(instruction, result, if_set); });
    case Opcode::lookup:
        if (target_.lookup_bytes == 16) return vpermilps(result, vector(b, type), vector(a, type));
        return is_wide(type) ? vpermpd(whole(result), whole(vector(a, type)), vector(b, type))
                             : vpermps(whole(result), whole(vector(a, type)), vector(b, type));
    case Opcode::lookup_pair:
        return with_operand(c, type, [&, a = a, b = b](const Operand &upper) {
            const bool wide = is_wide(type);
            a == instruction.result ? REAL(vpermi2, result, vector(b, type), upper)
                                    : REAL(vpermt2, result, vector(a, type), upper);
        });
    case Opcode::or_masked:
        return with_operand(c, type, [&, b = b](const Operand &bits) {
            constexpr uint8_t truth_table = 0xf0 | (0xcc & 0xaa);
            vpternlogd(result, vector(b, type), bits, truth_table);
        });
    case Opcode::spread_halves:
        return vpermw(result | odd_words | T_z, vector(b, type), vector(a, type));
    case Opcode::gather_halves:
        return vpermw(vector(instruction.result, operand_type), vector(b, operand_type),
                      vector(a, operand_type));
    case Opcode::gather_pair: return vpermt2w(result, vector(b, type), vector(c, type));
    case Opcode::round_pair:
        return with_operand(a, type, [&, b = b](const Operand &lower) {
            vcvtne2ps2bf16(result, vector(b, type), lower);
        });
    case Opcode::f32_to_f64:
    case Opcode::from_f16:
    case Opcode::from_bf16:
    case Opcode::from_byte:
        return with_operand(a, operand_type, [&](const Operand &narrow) {
            emit_widening(instruction.opcode, result, narrow);
        });
    default: break;
    }
    if (info(instruction.opcode).arity < 2) return emit_on_registers(instruction, result);
    if (instruction.result.kind == Location::mask_register) return emit_mask_logic(instruction);
    // Only the second source can be in memory; `andn` complements its first.
    if (!a.is_register() || instruction.opcode == Opcode::bit_clear) std::swap(a, b);
    const Xmm left = vector(a, type);
    with_operand(b, type,
                 [&](const Operand &right) { emit_binary(instruction, result, left, right); });
}

void Assembler::emit_binary(const Instruction &instruction, const Xmm &result, const Xmm &a,
                            const Operand &b) {
    const bool wide = is_wide(instruction.type);
    const auto digits = uint8_t(instruction.immediate);
    switch (instruction.opcode) {
    case Opcode::add: return REAL(vadd, result, a, b);
    case Opcode::sub: return REAL(vsub, result, a, b);
    case Opcode::mul: return REAL(vmul, result, a, b);
    case Opcode::div: return REAL(vdiv, result, a, b);
    case Opcode::min: return REAL(vmin, result, a, b);
    case Opcode::max: return REAL(vmax, result, a, b);
    case Opcode::min_magnitude: {
        constexpr uint8_t least_magnitude = 0b0010, clear_sign = 0b1000;
        return REAL(vrange, result, a, b, least_magnitude | clear_sign);
    }
    case Opcode::scale: return REAL(vscalef, result, a, b);
    case Opcode::bit_and: return vandps(result, a, b);
    case Opcode::bit_or: return vorps(result, a, b);
    case Opcode::bit_xor: return vxorps(result, a, b);
    case Opcode::bit_clear: return vandnps(result, a, b);
    case Opcode::int_add: return INTEGER(vpadd, result, a, b);
    case Opcode::int_sub: return INTEGER(vpsub, result, a, b);
    case Opcode::int_max: return vpmaxsd(result, a, b);
    case Opcode::permute: return vpermps(whole(result), whole(a), b);
    case Opcode::shuffle_words: return vshufps(result, a, b, digits);
    case Opcode::shuffle_quarters:
        if (result.isZMM()) return vshuff32x4(whole(result), whole(a), b, digits);
        return vperm2f128(whole(result), whole(a), b,
                          shuffle_digit(digits, 0) | (2 + shuffle_digit(digits, 1)) << 4);
    default: cannot_encode(instruction.opcode);
    }
}

void Assembler::emit_mask_logic(const Instruction &instruction) {
    const Xbyak::Opmask result = mask(instruction.result);
    const Xbyak::Opmask a = mask(instruction.operands[0]), b = mask(instruction.operands[1]);
    switch (instruction.opcode) {
    case Opcode::bit_and: return kandw(result, a, b);
    case Opcode::bit_or: return korw(result, a, b);
    case Opcode::bit_xor: return kxorw(result, a, b);
    case Opcode::bit_clear: return kandnw(result, b, a);
    default: cannot_encode(instruction.opcode);
    }
}

void Assembler::emit_on_registers(const Instruction &instruction, const Xmm &result) {
    constexpr uint8_t subnormal_class = 0x20, to_nearest_even = 0, quietly = 0x8;
    const bool wide = is_wide(instruction.operand_type);
    const Location source = instruction.operands[0];
    const Xmm a = vector(source, instruction.operand_type);
    const auto immediate = uint8_t(instruction.immediate);
    switch (instruction.opcode) {
    case Opcode::sqrt: return REAL(vsqrt, result, a);
    case Opcode::round:
        if (has_masks()) return REAL(vrndscale, result, a, immediate | quietly);
        return REAL(vround, result, a, immediate | quietly);
    case Opcode::fraction: return REAL(vreduce, result, a, uint8_t(Rounding::down) | quietly);
    case Opcode::reciprocal: return REAL(vrcp14, result, a);
    case Opcode::int_to_f32: return vcvtdq2ps(result, a);
    case Opcode::shift_left: return INTEGER(vpsll, result, a, immediate);
    case Opcode::shift_right: return INTEGER(vpsrl, result, a, immediate);
    case Opcode::is_subnormal: return vfpclassps(mask(instruction.result), a, subnormal_class);
    case Opcode::swap_lanes: return emit_swap(result, a, immediate * size_of(instruction.type));
    case Opcode::f64_to_f32: return vcvtpd2ps(result, a);
    case Opcode::to_f16: return vcvtps2ph(result, a, to_nearest_even);
    case Opcode::to_bf16_flushing: return vcvtneps2bf16(result, a);
    case Opcode::upper_half: {
        const Xmm full = vector(instruction.result, Type::f32);
        vpshufb(full, a, pooled(pack_halves_));
        if (full.isYMM()) vpermq(whole(full), full, 0b1000);
        return;
    }
    case Opcode::to_byte: {
        if (has_masks()) return vpmovdb(result, a);
        const Xmm full = vector(instruction.result, Type::f32);
        vpackusdw(full, a, a);
        if (full.isYMM()) vpermq(whole(full), full, 0b1000);
        return vpackuswb(result, result, result);
    }
    case Opcode::active_lanes:
        activate({immediate, instruction.vector});
        if (has_masks()) return kmovw(mask(instruction.result), lane_mask);
        lea(fresh_scratch(), pooled(end_of_ones_));
        neg(count);
        vmovups(result, ptr[scratch + count * size_of(instruction.type)]);
        return neg(count);
    case Opcode::leave_if_any:
        if (!has_masks())
            vtestps(a, a);
        else if (program_.lanes == 8)
            kortestb(mask(source), mask(source));
        else
            kortestw(mask(source), mask(source));
        return jnz(*careful_);
    default: cannot_encode(instruction.opcode);
    }
}

/// The digits of an FMA's name say which sources it multiplies and which it adds. The first source
/// is the result, and only the third can be in memory.
void Assembler::emit_fused(const Instruction &instruction, const Xmm &result) {
    const bool wide = is_wide(instruction.type);
    auto [a, b, c] = instruction.operands;
    if (b == instruction.result || !a.is_register()) std::swap(a, b);

#define FUSED(order, second, third)                                                                \
    with_operand(third, instruction.type,                                                          \
                 [&, x = vector(second, instruction.type)](const Operand &y) {                     \
                     if (instruction.opcode == Opcode::fma)                                        \
                         return REAL(vfmadd##order, result, x, y);                                 \
                     if (instruction.opcode == Opcode::fms)                                        \
                         return REAL(vfmsub##order, result, x, y);                                 \
                     return REAL(vfnmadd##order, result, x, y);                                    \
                 })
    if (a != instruction.result) return FUSED(231, a, b);
    if (b.is_register()) return FUSED(213, b, c);
    return FUSED(132, c, b);
#undef FUSED
}

void Assembler::emit_compare(const Instruction &instruction, const Xmm &a, const Operand &b) {
    const bool wide = is_wide(instruction.type);
    const auto compare_into = [&](const auto &result) {
        if (instruction.opcode == Opcode::int_greater) return INTEGER(vpcmpgt, result, a, b);
        return REAL(vcmp, result, a, b, uint8_t(instruction.immediate));
    };
    if (has_masks())
        compare_into(mask(instruction.result));
    else
        compare_into(vector(instruction.result, instruction.type));
}

void Assembler::emit_select(const Instruction &instruction, const Xmm &result,
                            const Operand &if_set) {
    const bool wide = is_wide(instruction.type);
    const Location condition = instruction.operands[0];
    const Xmm otherwise = vector(instruction.operands[2], instruction.type);
    if (!has_masks())
        return REAL(vblendv, result, otherwise, if_set, vector(condition, instruction.type));
    if (instruction.type == Type::half)
        return vpblendmw(result | mask(condition), otherwise, if_set);
    return REAL(vblendm, result | mask(condition), otherwise, if_set);
}

void Assembler::emit_swap(const Xmm &result, const Xmm &a, int bytes) {
    constexpr uint8_t neighbours = 0b10'11'00'01, pairs = 0b01'00'11'10;
    if (bytes < 16) return vpermilps(result, a, bytes == 4 ? neighbours : pairs);
    if (result.isYMM()) return vpermpd(whole(result), a, pairs);
    return vshuff32x4(whole(result), whole(a), a, bytes == 16 ? neighbours : pairs);
}

void Assembler::emit_widening(Opcode opcode, const Xmm &result, const Operand &a) {
    if (opcode == Opcode::f32_to_f64) return vcvtps2pd(result, a);
    if (opcode == Opcode::from_f16) return vcvtph2ps(result, a);
    if (opcode == Opcode::from_byte) return vpmovzxbd(result, a);
    if (result.isXMM()) {
        vpmovzxwd(result, a);
        return vpslld(result, result, 16);
    }
    // A load can fill both halves for free, which leaves one shuffle within them.
    if (a.isMEM())
        vbroadcasti128(whole(result), a.getAddress());
    else
        vinserti128(whole(result), Ymm(a.getIdx()), a, 1);
    vpshufb(result, result, pooled(spread_halves_));
}

} // namespace lanewise::jit::x64
