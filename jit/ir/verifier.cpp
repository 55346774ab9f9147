#include "jit/ir/program.h"

#include <algorithm>
#include <fmt/format.h>
#include <stdexcept>

namespace lanewise::jit {
namespace {

bool is_real(Type type) { return type == Type::f32 || type == Type::f64; }

bool types_agree(const Program &program, const Node &node) {
    const auto type = [&](int k) { return program.nodes[node.operands[k]].type; };
    const auto converts = [&](Type from, Type to) { return type(0) == from && node.type == to; };
    const bool all_same = std::ranges::all_of(
        node.inputs(), [&](Id id) { return program.nodes[id].type == node.type; });
    switch (node.opcode) {
    case Opcode::bit_and:
    case Opcode::bit_or:
    case Opcode::bit_xor:
    case Opcode::bit_clear: return all_same;
    case Opcode::store: return type(0) == program.streams.at(node.immediate).type;
    case Opcode::set: return type(0) == program.variables.at(node.immediate).type;
    case Opcode::compare:
    case Opcode::int_greater:
        return is_real(type(0)) && type(0) == type(1) && node.type == mask_for(type(0));
    case Opcode::is_subnormal: return converts(Type::f32, Type::mask32);
    case Opcode::select:
    case Opcode::select_rare:
        return is_real(node.type) && type(0) == mask_for(node.type) && type(1) == node.type &&
               type(2) == node.type;
    case Opcode::int_to_f32: return converts(Type::f32, Type::f32);
    case Opcode::f32_to_f64: return converts(Type::f32, Type::f64);
    case Opcode::f64_to_f32: return converts(Type::f64, Type::f32);
    case Opcode::from_f16:
    case Opcode::from_bf16: return converts(Type::half, Type::f32);
    case Opcode::to_f16:
    case Opcode::to_bf16:
    case Opcode::to_bf16_flushing:
    case Opcode::upper_half: return converts(Type::f32, Type::half);
    case Opcode::from_byte: return converts(Type::byte, Type::f32);
    case Opcode::to_byte: return converts(Type::f32, Type::byte);
    default: return node.inputs().empty() || (is_real(node.type) && all_same);
    }
}

bool is_visible(const Node &definition, const Node &use) {
    return definition.block == use.block ||
           (definition.block < use.block && is_uniform(definition.block));
}

} // namespace

void verify(const Program &program) {
    std::vector<bool> has_stored(program.finish_block() + 1);
    for (Id id = 0; id < Id(program.nodes.size()); ++id) {
        const Node &node = program.nodes[id];
        const auto require = [&](bool holds, std::string_view fault) {
            if (!holds)
                throw std::logic_error(fmt::format("%{} {}\n{}", id, fault, to_string(program)));
        };
        require(node.block <= program.finish_block(), "lies in a stage that never ends");
        for (Id operand : node.inputs())
            require(operand >= 0 && operand < id && is_visible(program.nodes[operand], node),
                    "uses a value that does not reach it");
        require(types_agree(program, node), "has operands of the wrong type");

        if (node.opcode != Opcode::load && node.opcode != Opcode::store) continue;
        // Streams may alias, and a body may be abandoned and redone until its first store.
        require(node.opcode == Opcode::store || !has_stored[node.block], "loads after a store");
        if (node.opcode == Opcode::store) has_stored[node.block] = true;
        const Stream &stream = program.streams.at(node.immediate);
        require(advances(stream.access) ? node.block == body_block(stage_of(node.block))
                                        : is_uniform(node.block),
                "touches a stream from the wrong block");
        require(node.vector < stream.vectors(program.lanes), "touches a vector outside its step");
        require(!advances(stream.access) || has_tails(stream.access) != program.has_panels,
                "mixes panels with other streams");
        require(stream.filled_lanes(0, program.lanes) <= program.lanes, "has too wide a tile");
    }
}

} // namespace lanewise::jit
