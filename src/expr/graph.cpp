#include "expr/graph.h"

namespace lanewise::expr {

std::optional<Combine> Graph::trailing_reduction() const {
    if (reduction_count_ != 1) return std::nullopt;
    const Node &last = nodes_.back(), &reduction = nodes_.end()[-2];
    const bool trails = reduction.kind == Node::reduce && &nodes_[last.value] == &reduction;
    return trails ? std::optional(Combine(reduction.index)) : std::nullopt;
}

NodeId Graph::stashable_term() const {
    if (reduction_count_ == 0 || output_count_ != 1 || trailing_reduction()) return no_node;
    const NodeId term =
        std::ranges::find(nodes_.rbegin(), nodes_.rend(), Node::reduce, &Node::kind)->value;
    const auto output = NodeId(nodes_.size() - 1);
    const std::vector<bool> is_used = ancestors(
        {&output, 1}, [&](NodeId id) { return id == term || nodes_[id].kind == Node::reduce; });
    for (size_t id = 0; id < nodes_.size(); ++id)
        if (is_used[id] && nodes_[id].kind == Node::input) return no_node;
    return is_used[term] ? term : no_node;
}

} // namespace lanewise::expr
