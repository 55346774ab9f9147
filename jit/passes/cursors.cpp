#include "jit/passes/passes.h"

#include <map>

namespace lanewise::jit {

std::vector<Cursor> assign_cursors(Program &program) {
    const auto touches_stream = [](const Node &node) {
        return node.opcode == Opcode::load || node.opcode == Opcode::store;
    };
    const auto key_of = [&](const Node &node) {
        const int lag = program.overlaps_rows ? part_of(node.block) : 0;
        return std::tuple(!advances(program.streams[node.immediate].access), int(node.immediate),
                          lag);
    };
    std::map<std::tuple<bool, int, int>, size_t> numbers;
    for (const Node &node : program.nodes)
        if (touches_stream(node)) numbers.try_emplace(key_of(node));

    std::vector<Cursor> cursors;
    std::vector<Stream> streams;
    for (auto &[key, number] : numbers) {
        const auto [stands_still, stream, lag] = key;
        number = cursors.size();
        cursors.push_back({stream, lag});
        streams.push_back(program.streams[stream]);
    }
    for (Node &node : program.nodes)
        if (touches_stream(node)) node.immediate = numbers[key_of(node)];
    program.streams = std::move(streams);
    return cursors;
}

} // namespace lanewise::jit
