#include "jit/passes/legalise_halves.h"
#include "jit/passes/passes.h"

namespace lanewise::jit {
namespace {

/// Looks an f64 up as two words, where the target's look-up is too narrow for it.
Value lookup_in_words(Value index, Value table, uint64_t entries) {
    const Value entry = index & constant_bits(index, entries - 1);
    const Value words = entry << 1 | entry << 33 | constant_bits(index, uint64_t{1} << 32);
    return index.builder->emit(Opcode::permute, Type::f64, {words, table});
}

Value legalise(Builder &builder, const Node &node) {
    const auto operand = [&](int k) { return Value{&builder, node.operands[k]}; };
    if (node.opcode == Opcode::to_bf16 || node.opcode == Opcode::to_f16)
        if (const auto narrow = without_widening(node.opcode, operand(0))) return *narrow;
    if (node.opcode == Opcode::to_bf16) return to_bf16(operand(0), Narrowing(node.immediate));
    if (node.opcode == Opcode::from_bf16) return from_bf16(operand(0));

    const bool fuses = builder.target().has_fused_logic;
    if (node.opcode == Opcode::min_magnitude && !fuses) return min(abs(operand(0)), operand(1));
    if (node.opcode == Opcode::bit_or && fuses && !is_mask(node.type)) {
        const Node masked = builder.node(operand(1));
        if (masked.opcode == Opcode::bit_and && masked.block == node.block)
            return builder.emit(
                Opcode::or_masked, node.type,
                {operand(0), {&builder, masked.operands[0]}, {&builder, masked.operands[1]}});
    }

    if (node.opcode == Opcode::lookup && is_wide(node.type) && !builder.target().has_f64_lookup)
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
