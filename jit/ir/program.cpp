#include "jit/ir/program.h"

#include <fmt/format.h>

namespace lanewise::jit {
namespace {

std::string block_name(const Program &program, Block block) {
    if (block == entry_block) return "entry";
    if (block == program.finish_block()) return "finish";
    constexpr std::array parts{"setup", "body", "flush"};
    return fmt::format("{} {}", parts[block - setup_block(stage_of(block))], stage_of(block));
}

std::string line(Id id, const Node &node) {
    constexpr std::array types{"", "byte", "half", "f32", "f64", "mask32", "mask64"};
    std::string text = "  ";
    if (node.type != Type::none) text += fmt::format("%{} = {} ", id, types[size_t(node.type)]);
    text += info(node.opcode).name;
    for (Id operand : node.inputs()) text += fmt::format(" %{}", operand);
    if (node.immediate != 0) text += fmt::format(" {:#x}", node.immediate);
    if (node.vector != 0) text += fmt::format("[{}]", node.vector);
    return text + '\n';
}

} // namespace

std::vector<Id> Program::block(Block block) const {
    std::vector<Id> ids;
    for (Id id = 0; id < Id(nodes.size()); ++id)
        if (nodes[id].block == block) ids.push_back(id);
    return ids;
}

std::string to_string(const Program &program) {
    std::string text;
    for (Block block = entry_block; block <= program.finish_block(); ++block) {
        const std::vector<Id> ids = program.block(block);
        if (!ids.empty()) text += block_name(program, block) + ":\n";
        for (Id id : ids) text += line(id, program.nodes[id]);
    }
    return text;
}

} // namespace lanewise::jit
