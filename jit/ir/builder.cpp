#include "jit/ir/builder.h"

#include "jit/ir/semantics.h"

#include <algorithm>
#include <bit>

namespace lanewise::jit {
namespace {

bool can_fold(Opcode opcode) {
    using enum Opcode;
    constexpr std::array exempt{lookup,        lookup_pair,      permute, swap_lanes,
                                shuffle_words, shuffle_quarters, to_bf16};
    return info(opcode).arity > 0 && std::ranges::count(exempt, opcode) == 0;
}

} // namespace

Builder::Builder(const Target &target, Type widest, bool has_panels) : target_(target) {
    program_.has_panels = has_panels;
    program_.lanes = target.vector_bytes / size_of(widest);
}

Builder::Builder(const Target &target, const Program &program)
    : target_(target), program_(program) {
    program_.nodes.clear();
}

int Builder::add_stream(const Stream &stream) {
    program_.streams.push_back(stream);
    return int(program_.streams.size()) - 1;
}

int Builder::add_variable(const Variable &variable) {
    program_.variables.insert(program_.variables.end(), variable.ways, variable);
    return int(program_.variables.size()) - variable.ways;
}

void Builder::begin_stage(const Stage &stage) {
    block_ = body_block(int(program_.stages.size()));
    program_.stages.push_back(stage);
}

void Builder::end_stage() { block_ = program_.finish_block(); }

Value Builder::constant(Type type, double value) {
    return constant_bits(type, to_bits(type, value));
}

Value Builder::constant_bits(Type type, uint64_t bits) {
    return emit(Opcode::constant, type, {}, bits & (~uint64_t{} >> (64 - 8 * size_of(type))));
}

Value Builder::table(Type type, std::span<const double> entries) {
    return table_bits(type,
                      [&](size_t lane) { return to_bits(type, entries[lane % entries.size()]); });
}

Value Builder::table_bits(Type type, const std::function<uint64_t(size_t)> &bits_of) {
    std::vector<uint64_t> lanes(program_.lanes);
    for (size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] = bits_of(lane);
    auto &tables = program_.tables;
    const size_t index = std::ranges::find(tables, lanes) - tables.begin();
    if (index == tables.size()) tables.push_back(std::move(lanes));
    return emit(Opcode::table, type, {}, index);
}

Value Builder::load(int stream, int vector) {
    const auto [type, access, width] = program_.streams[stream];
    const Block block = access == Access::scalar ? entry_block
                        : advances(access)       ? block_
                                                 : setup_block(stage_of(block_));
    return emit(
        {Opcode::load, type, uint8_t(vector), 0, block, {no_id, no_id, no_id}, uint64_t(stream)});
}

void Builder::store(int stream, Value value, int vector) {
    write(Opcode::store, stream, value, vector);
}

Value Builder::get(int variable) {
    return emit(Opcode::get, program_.variables[variable].type, {}, variable);
}

void Builder::set(int variable, Value value, int vector) {
    write(Opcode::set, variable, value, vector);
}

void Builder::write(Opcode opcode, int index, Value value, int vector) {
    emit({opcode,
          Type::none,
          uint8_t(vector),
          0,
          block_,
          {value.id, no_id, no_id},
          uint64_t(index)});
}

Value Builder::emit(Opcode opcode, Type type, std::initializer_list<Value> operands,
                    uint64_t immediate) {
    Node node{.opcode = opcode, .type = type, .block = block_, .immediate = immediate};
    std::ranges::transform(operands, node.operands.begin(), &Value::id);
    return emit(node);
}

Value Builder::emit(Node node) {
    const Id next = Id(program_.nodes.size());
    if (info(node.opcode).effect == Effect::pure) {
        node = folded(node);
        node.block = entry_block;
        for (Id id : node.inputs()) node.block = std::max(node.block, program_.nodes[id].block);
        const auto [equal, is_new] = pure_nodes_.try_emplace(node, next);
        if (!is_new) return {this, equal->second};
    }
    program_.nodes.push_back(node);
    return {this, next};
}

Node Builder::folded(const Node &node) const {
    if (!can_fold(node.opcode)) return node;
    static_assert(std::endian::native == std::endian::little, "a narrow lane is a word's start");
    std::array<const std::byte *, 3> constants{};
    for (size_t k = 0; k < node.inputs().size(); ++k) {
        const Node &operand = program_.nodes[node.operands[k]];
        if (operand.opcode != Opcode::constant) return node;
        constants[k] = reinterpret_cast<const std::byte *>(&operand.immediate);
    }
    Node constant{.opcode = Opcode::constant, .type = node.type};
    evaluate(node, program_.nodes[node.inputs().back()].type, 1,
             reinterpret_cast<std::byte *>(&constant.immediate), constants);
    return constant;
}

size_t Builder::NodeHash::operator()(const Node &node) const {
    size_t hash = node.immediate ^ size_t(node.opcode);
    for (Id id : node.operands) hash = hash * 0x9e3779b1 + size_t(id);
    return hash;
}

} // namespace lanewise::jit
