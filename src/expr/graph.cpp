#include "expr/graph.h"

namespace lanewise::expr {

NodeId Graph::add(const Node &node) {
    if (node.kind == Node::parameter) parameter_count_ = std::max(parameter_count_, node.index + 1);
    if (node.kind == Node::reduce) ++reduction_count_, ++weight_;
    if (node.kind >= Node::apply && node.kind < Node::reduce) weight_ += ops::weight_of(node.op);
    nodes_.push_back(node);
    return NodeId(nodes_.size() - 1);
}

std::optional<Combine> Graph::trailing_reduction() const {
    if (reduction_count_ != 1) return std::nullopt;
    const Node &last = nodes_.back(), &reduction = nodes_.end()[-2];
    const bool trails = reduction.kind == Node::reduce && &nodes_[last.value] == &reduction;
    return trails ? std::optional(Combine(reduction.index)) : std::nullopt;
}

} // namespace lanewise::expr
