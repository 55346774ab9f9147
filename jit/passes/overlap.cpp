// Overlapping rows are a pipeline. In each turn, part k works on the row that began k turns ago.
#include "jit/passes/passes.h"

#include <map>
#include <numeric>

namespace lanewise::jit {
namespace {

/// A setup's values last for one turn, in which their stage's part may use them. Each later part
/// gets a copy from the one before.
void carry_between_parts(Program &program) {
    std::vector<Node> nodes;
    std::vector<Id> renamed;
    std::map<Id, Id> carried;
    for (Node node : program.nodes) {
        node = node.renamed(renamed);
        for (size_t k = 0; k < node.inputs().size(); ++k) {
            Id &id = node.operands[k];
            while (nodes[id].block != entry_block &&
                   stage_of(nodes[id].block) < part_of(node.block)) {
                const auto [copy, is_new] = carried.try_emplace(id, Id(nodes.size()));
                if (is_new)
                    nodes.push_back({.opcode = Opcode::move,
                                     .type = nodes[id].type,
                                     .block = setup_block(stage_of(nodes[id].block) + 1),
                                     .operands = {id, no_id, no_id}});
                id = copy->second;
            }
        }
        renamed.push_back(Id(nodes.size()));
        nodes.push_back(node);
    }
    program.nodes = std::move(nodes);
}

/// One loop for all parts, in which one's loads, another's arithmetic and a third's stores overlap.
void add_joint_stage(Program &program) {
    const int joint = int(program.stages.size());
    program.stages.push_back(std::ranges::max(program.stages, {}, &Stage::run));
    std::vector<Id> copies(program.nodes.size());
    std::iota(copies.begin(), copies.end(), 0);
    for (Id id = 0; id < Id(copies.size()); ++id) {
        Node node = program.nodes[id].renamed(copies);
        if (is_uniform(node.block)) continue;
        node.block += setup_block(joint) - setup_block(stage_of(node.block));
        copies[id] = Id(program.nodes.size());
        program.nodes.push_back(node);
    }
}

} // namespace

Program overlap_rows(Program program) {
    if (!program.overlaps_rows) return program;
    carry_between_parts(program);
    add_joint_stage(program);
    return program;
}

} // namespace lanewise::jit
