#include "jit/passes/passes.h"

namespace lanewise::jit {

Program remove_dead_code(Program program) {
    std::vector<Node> &nodes = program.nodes;
    std::vector<bool> live(nodes.size());
    for (Id id = Id(nodes.size()) - 1; id >= 0; --id) {
        if (info(nodes[id].opcode).effect == Effect::write) live[id] = true;
        if (live[id])
            for (Id operand : nodes[id].inputs()) live[operand] = true;
    }

    std::vector<Id> renamed(nodes.size(), no_id);
    Id kept = 0;
    for (Id id = 0; id < Id(nodes.size()); ++id) {
        if (!live[id]) continue;
        nodes[kept] = nodes[id].renamed(renamed);
        renamed[id] = kept++;
    }
    nodes.erase(nodes.begin() + kept, nodes.end());
    return program;
}

} // namespace lanewise::jit
