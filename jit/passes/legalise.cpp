#include "jit/ir/value.h"
#include "jit/passes/passes.h"

namespace lanewise::jit {
namespace {

/// Adds just under half a bf16 ULP, and one more if the last kept bit is odd.
Value to_bf16_in_integers(Value x, NanPayload payload) {
    const Value odd = (x >> 16) & constant_bits(x, 1);
    Value rounded = int_add(int_add(x, constant_bits(x, 0x7fff)), odd);
    // A payload in the lower half could carry into the sign, or be all that makes x a NaN.
    if (payload == NanPayload::any)
        rounded = select_rare(is_nan(x), x | constant_bits(x, 0x400000), rounded);
    return x.builder->emit(Opcode::upper_half, Type::half, {rounded});
}

Value to_bf16(Value x, NanPayload payload) {
    if (!x.target().has_bf16_rounding) return to_bf16_in_integers(x, payload);
    Builder &builder = *x.builder;
    return select_rare(builder.emit(Opcode::is_subnormal, Type::mask32, {x}),
                       to_bf16_in_integers(x, NanPayload::upper_half_only),
                       builder.emit(Opcode::to_bf16_flushing, Type::half, {x}));
}

/// Looks an f64 up as two words, where the target's look-up is too narrow for it.
Value lookup_in_words(Value index, Value table, uint64_t entries) {
    const Value entry = index & constant_bits(index, entries - 1);
    const Value words = entry << 1 | entry << 33 | constant_bits(index, uint64_t{1} << 32);
    return index.builder->emit(Opcode::permute, Type::f64, {words, table});
}

Value legalise(Builder &builder, const Node &node) {
    const auto operand = [&](int k) { return Value{&builder, node.operands[k]}; };
    if (node.opcode == Opcode::to_bf16) return to_bf16(operand(0), NanPayload(node.immediate));

    if (node.opcode == Opcode::lookup && is_wide(node.type) && builder.target().lookup_bytes == 16)
        return lookup_in_words(operand(0), operand(1), node.immediate);

    // A mask that is a vector can zero lanes with plain logic, which is cheaper than a blend.
    if (node.opcode == Opcode::select && builder.target().mask_registers == 0) {
        const auto is_zero = [&](int k) {
            const Node &side = builder.node(operand(k));
            return side.opcode == Opcode::constant && side.immediate == 0;
        };
        if (is_zero(1)) return builder.emit(Opcode::bit_clear, node.type, {operand(2), operand(0)});
        if (is_zero(2)) return builder.emit(Opcode::bit_and, node.type, {operand(1), operand(0)});
    }
    return builder.emit(node);
}

} // namespace

Program legalise(const Program &program, const Target &target) {
    Builder builder(target, program);
    std::vector<Id> renamed;
    renamed.reserve(program.nodes.size());
    for (const Node &node : program.nodes)
        renamed.push_back(legalise(builder, node.renamed(renamed)).id);
    return std::move(builder).finish();
}

} // namespace lanewise::jit
