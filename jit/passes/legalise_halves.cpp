// Conversions of the 16-bit formats, in the fewest instructions that the target and the data allow.
#include "jit/passes/legalise_halves.h"

namespace lanewise::jit {
namespace {

Value operand(Value value, int k) {
    return {value.builder, value.builder->node(value).operands[k]};
}

Opcode opcode_of(Value value) { return value.builder->node(value).opcode; }

/// A word permutation, whose indices for the lower and the upper half of lane k are `pair(k)`.
template <class Pair>
Value permute_words(Opcode opcode, Type type, Value x, Pair pair) {
    const Value table =
        x.builder->table_bits(Type::f32, [&](uint64_t k) { return pair(k)[0] | pair(k)[1] << 16; });
    return x.builder->emit(opcode, type, {x, table});
}

bool permutes(Value x) { return x.target().has_word_permute && opcode_of(x) != Opcode::constant; }

Value upper_half(Value x) {
    if (!permutes(x)) return x.builder->emit(Opcode::upper_half, Type::half, {x});
    return permute_words(Opcode::gather_halves, Type::half, x, [](uint64_t k) {
        return std::array{4 * k + 1, 4 * k + 3};
    });
}

/// Whether x is a bf16 already, having only been picked from others or cut short.
bool fits_bf16(Value x, int depth = 6) {
    const auto fits = [&](int k) { return depth > 0 && fits_bf16(operand(x, k), depth - 1); };
    switch (opcode_of(x)) {
    case Opcode::constant: return (x.builder->node(x).immediate & 0xffff) == 0;
    case Opcode::from_bf16:
    case Opcode::spread_halves: return true;
    case Opcode::swap_lanes:
    case Opcode::round: return fits(0);
    case Opcode::bit_and:
    case Opcode::bit_clear: return fits(0);
    case Opcode::min:
    case Opcode::max:
    case Opcode::bit_or:
    case Opcode::bit_xor:
    case Opcode::shuffle_words:
    case Opcode::shuffle_quarters:
    case Opcode::or_masked: return fits(0) && fits(1);
    case Opcode::permute: return fits(1);
    case Opcode::lookup_pair:
    case Opcode::select: return fits(1) && fits(2);
    default: return false;
    }
}

/// Adds just under half a bf16 ULP, and one more if the last kept bit is odd.
Value to_bf16_in_integers(Value x, Narrowing narrowing) {
    const Value odd = (x >> 16) & constant_bits(x, 1);
    Value rounded = int_add(int_add(x, constant_bits(x, 0x7fff)), odd);
    // A payload in the lower half could carry into the sign, or be all that makes x a NaN.
    if (narrowing == Narrowing::exact)
        rounded = select_rare(is_nan(x), x | constant_bits(x, 0x400000), rounded);
    return upper_half(rounded);
}

} // namespace

Value from_bf16(Value x) {
    if (!permutes(x)) return x.builder->emit(Opcode::from_bf16, Type::f32, {x});
    return permute_words(Opcode::spread_halves, Type::f32, x, [](uint64_t k) {
        return std::array{k, k};
    });
}

Value to_bf16(Value x, Narrowing narrowing) {
    if (fits_bf16(x)) return upper_half(x);
    if (narrowing == Narrowing::any_ties) return upper_half(int_add(x, constant_bits(x, 0x8000)));
    if (!x.target().has_bf16_rounding) return to_bf16_in_integers(x, narrowing);
    Builder &builder = *x.builder;
    return select_rare(builder.emit(Opcode::is_subnormal, Type::mask32, {x}),
                       to_bf16_in_integers(x, Narrowing::short_nans),
                       builder.emit(Opcode::to_bf16_flushing, Type::half, {x}));
}

std::optional<Value> without_widening(Opcode narrowing, Value x) {
    const auto is_widened = [&](Value value) {
        const Opcode opcode = opcode_of(value);
        return narrowing == Opcode::to_f16
                   ? opcode == Opcode::from_f16
                   : opcode == Opcode::from_bf16 || opcode == Opcode::spread_halves;
    };
    if (is_widened(x)) return operand(x, 0);
    const Opcode logic = opcode_of(x);
    if (logic != Opcode::bit_and && logic != Opcode::bit_xor) return std::nullopt;
    const Value wide = operand(x, 0);
    const uint64_t sign_only = logic == Opcode::bit_xor ? 0x80000000 : 0x7fffffff;
    if (!is_widened(wide) || operand(x, 1).id != constant_bits(x, sign_only).id)
        return std::nullopt;
    return x.builder->emit(
        logic, Type::half,
        {operand(wide, 0), x.builder->constant_bits(Type::half, sign_only >> 16)});
}

} // namespace lanewise::jit
