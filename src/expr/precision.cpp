#include "expr/precision.h"

namespace lanewise::expr {
namespace {

using Node = Graph::Node;

/// Whether a value has passed through a table, an estimate or an exponent field. Plain arithmetic
/// on bf16 numbers often lands exactly between two of them; such a value does so only by chance.
bool is_approximate(jit::Value value) {
    using enum jit::Opcode;
    std::vector<bool> feeds(value.id + 1);
    feeds.back() = true;
    for (jit::Id id = value.id; id >= 0; --id) {
        if (!feeds[id]) continue;
        const jit::Node &node = value.builder->node({value.builder, id});
        for (jit::Opcode sign : {table, reciprocal, scale, shift_left, int_to_f32})
            if (node.opcode == sign) return true;
        for (jit::Id operand : node.inputs()) feeds[operand] = true;
    }
    return false;
}

} // namespace

std::vector<math::Precision> precisions_of(const Graph &graph, const KernelSpec &spec) {
    using enum math::Precision;
    std::vector precisions(graph.nodes().size(), spec.head.compute_type == LW_F32 ? bf16 : full);
    for (const Node &node : graph.nodes()) {
        math::Precision needed = full;
        if (node.kind == Node::output) {
            const uint8_t type = spec.operands[graph.input_count() + node.index].type;
            needed = type == LW_BF16 ? bf16 : type == LW_F16 ? f16 : full;
        }
        node.for_each_use(
            [&](NodeId used) { precisions[used] = std::max(precisions[used], needed); });
    }
    return precisions;
}

/// Operations only hand on the NaNs of their inputs, or make the default one. A graph with a
/// reduction may also run in several passes, whose last sees f32 inputs, and must round as that
/// does.
jit::Narrowing narrowing_of(jit::Value stored, const Graph &graph, const KernelSpec &spec) {
    const bool has_short_nans = std::ranges::all_of(graph.nodes(), [&](const Node &node) {
        return node.kind != Node::input || spec.operands[node.index].type == LW_BF16;
    });
    if (!has_short_nans || spec.head.compute_type != LW_F32) return jit::Narrowing::exact;
    return graph.reduction_count() == 0 && is_approximate(stored) ? jit::Narrowing::any_ties
                                                                  : jit::Narrowing::short_nans;
}

} // namespace lanewise::expr
