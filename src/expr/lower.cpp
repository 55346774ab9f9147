// A reduction within a step is part of the body. One along the row ends a stage, and the next stage
// computes again whatever it needs of the row's elements.
#include "expr/lower.h"

#include "expr/precision.h"
#include "expr/reducer.h"
#include "ops/dispatch.h"

namespace lanewise::expr {
namespace {

using Node = Graph::Node;

class Lowering {
public:
    Lowering(const Graph &graph, const KernelSpec &spec, jit::Builder &builder)
        : graph_(graph), nodes_(graph.nodes()), spec_(spec), builder_(builder),
          step_(builder, spec, graph.parameter_count()), reducer_(builder, step_, spec.head.step),
          precisions_(precisions_of(graph, spec)), values_(nodes_.size()), depths_(nodes_.size()) {
        for (NodeId id = 0; id < NodeId(nodes_.size()); ++id) {
            nodes_[id].for_each_use(
                [&](NodeId used) { depths_[id] = std::max(depths_[id], depths_[used]); });
            if (ends_stage(id)) reducing_stages_ = std::max(reducing_stages_, ++depths_[id]);
            if (nodes_[id].kind != Node::output) continue;
            (advances(operand_of(id).access) || !spec.head.step.reduces_steps ? outputs_ : results_)
                .push_back(id);
        }
    }

    void run() {
        const bool has_final_stage = std::ranges::any_of(
            outputs_, [&](NodeId id) { return depths_[id] == reducing_stages_; });
        const NodeId stashed = has_final_stage && reducing_stages_ > 0 && stash() >= 0
                                   ? graph_.stashable_term()
                                   : no_node;
        for (int stage = 0; stage < reducing_stages_; ++stage) {
            const bool is_last = stage + 1 == reducing_stages_;
            std::vector<std::pair<NodeId, Reducer::Pending>> pending = start_reductions(stage);
            if (is_last && !has_final_stage) store(outputs_);
            if (is_last && stashed != no_node)
                step_.store(stash(), values_[stashed], jit::Narrowing::exact);
            end_stage();
            for (auto &[id, reduction] : pending)
                values_[id] = reducer_.finish(std::move(reduction));
        }
        if (has_final_stage) {
            reducer_.begin_stage(false);
            if (stashed != no_node) values_[stashed] = step_.load(stash());
            store(outputs_);
            end_stage();
        }
        store(results_);
    }

private:
    bool ends_stage(NodeId id) const {
        return nodes_[id].kind == Node::reduce && spec_.head.step.reduces_steps;
    }
    int index_of(NodeId output) const { return graph_.input_count() + nodes_[output].index; }
    const KernelSpec::Operand &operand_of(NodeId output) const {
        return spec_.operands[index_of(output)];
    }

    std::vector<std::pair<NodeId, Reducer::Pending>> start_reductions(int stage) {
        std::vector<NodeId> ids;
        for (NodeId id = 0; id < NodeId(nodes_.size()); ++id)
            if (ends_stage(id) && depths_[id] == stage + 1) ids.push_back(id);
        reducer_.begin_stage(std::ranges::any_of(
            ids, [&](NodeId id) { return Combine(nodes_[id].index) == Combine::sum; }));
        std::vector<std::pair<NodeId, Reducer::Pending>> pending;
        pending.reserve(ids.size());
        for (NodeId id : ids) pending.emplace_back(id, start_reduction(nodes_[id]));
        return pending;
    }

    Reducer::Pending start_reduction(const Node &node) {
        return reducer_.start(Combine(node.index), masked(value_of(node.value)));
    }

    void end_stage() {
        builder_.end_stage();
        const auto is_gone = [&](Value value) {
            return !jit::is_uniform(builder_.node(value).block);
        };
        for (Values &values : values_)
            if (std::ranges::any_of(values.at, is_gone)) values = {};
        mask_ = {};
    }

    /// The operand in which a row of values can wait for the final stage, or -1. The output may be
    /// an input's memory, but no input is read after that.
    int stash() const {
        // A load waits long for a masked store that it overlaps.
        const auto output_serves = [&](const KernelSpec::Operand &output) {
            return output.type == spec_.head.compute_type && output.access != Access::tile &&
                   spec_.head.step.panel % builder_.lanes() == 0;
        };
        const int own = spec_.find(Role::stash);
        return own < 0 && !spec_.head.bypasses_cache && output_serves(operand_of(outputs_[0]))
                   ? index_of(outputs_[0])
                   : own;
    }

    /// Every load comes first, which is what lets an output be an input's memory.
    void store(std::span<const NodeId> outputs) {
        for (NodeId id : outputs) value_of(id);
        for (NodeId id : outputs)
            step_.store(index_of(id), values_[id], narrowing_of(values_[id].at[0], graph_, spec_));
    }

    Values masked(Values values) {
        const int mask = spec_.find(Role::mask);
        if (mask < 0) return values;
        if (mask_.at.empty()) mask_ = step_.in_step_order(step_.load(mask));
        values = step_.in_step_order(values);
        for (size_t k = 0; k < values.at.size(); ++k) values.at[k] = values.at[k] & mask_.at[k];
        return values;
    }

    const Values &value_of(NodeId root) {
        const std::vector<bool> is_needed =
            graph_.ancestors({&root, 1}, [&](NodeId id) { return !values_[id].at.empty(); });
        for (NodeId id = 0; id <= root; ++id)
            if (is_needed[id] && values_[id].at.empty()) values_[id] = compute(id);
        return values_[root];
    }

    Values compute(NodeId id) {
        const Node &node = nodes_[id];
        switch (node.kind) {
        case Node::input: return step_.load(node.index);
        case Node::parameter:
            return step_.everywhere(builder_.load(spec_.find(Role::parameters), node.index));
        case Node::constant:
            return step_.everywhere(builder_.constant(type_of(format_of(spec_.head.compute_type)),
                                                      std::bit_cast<float>(node.bits)));
        case Node::reduce: return reducer_.finish(start_reduction(node));
        case Node::output: return output_of(id);
        default: return apply(node, precisions_[id]);
        }
    }

    Values output_of(NodeId id) {
        const Node &source = nodes_[nodes_[id].value];
        const Values &values = values_[nodes_[id].value];
        const auto joined_to_output = [&](Combine combine) {
            return step_.everywhere(joined(combine, step_.load(index_of(id)).at[0], values.at[0]));
        };
        if (operand_of(id).role == Role::column_sum) return joined_to_output(Combine::sum);
        if (source.kind != Node::reduce) return masked(values);
        return spec_.head.accumulates ? joined_to_output(Combine(source.index)) : values;
    }

    Values apply(const Node &node, math::Precision precision) {
        bool in_rows = false;
        node.for_each_use([&](NodeId used) { in_rows = in_rows || values_[used].in_rows; });
        const auto argument = [&](NodeId id) {
            if (id == no_node) return step_.everywhere({}).at;
            return in_rows ? step_.in_step_order(values_[id]).at : values_[id].at;
        };
        const Vectors x = argument(node.arguments[0]), alpha = argument(node.arguments[1]),
                      beta = argument(node.arguments[2]), dy = argument(node.value);
        Vectors values(x.size());
        for (size_t k = 0; k < values.size(); ++k) {
            const ops::Arguments arguments{x[k], alpha[k], beta[k], precision};
            values[k] = node.kind == Node::apply ? ops::forward(node.op, arguments)
                        : node.kind == Node::gradient
                            ? ops::gradient(node.op, arguments, node.index, dy[k])
                            : ops::operations()[node.op.code].gradient_from_dst(arguments, dy[k]);
        }
        return {values, in_rows};
    }

    const Graph &graph_;
    std::span<const Node> nodes_;
    const KernelSpec &spec_;
    jit::Builder &builder_;
    Step step_;
    Reducer reducer_;
    std::vector<math::Precision> precisions_;
    std::vector<Values> values_; ///< Empty where the current block does not have a node's.
    Values mask_;
    std::vector<int> depths_; ///< The stages that must end before a node can be computed.
    int reducing_stages_ = 0;
    std::vector<NodeId> outputs_; ///< Those stored in a body,
    std::vector<NodeId> results_; ///< and those stored once a row.
};

Graph copy_graph(const KernelSpec &spec) {
    Graph graph;
    const NodeId from = graph.input();
    graph.output(spec.find(Role::result) < 0 ? from : graph.reduce(spec.head.combine, from));
    return graph;
}

void lower_join(const KernelSpec &spec, jit::Builder &builder) {
    const Step step(builder, spec, 0);
    builder.begin_stage();
    Vectors columns;
    for (int k = 0, taken = 0; k < int(spec.operands.size()); ++k) {
        if (spec.operands[k].role == Role::input) {
            std::ranges::copy(step.load_columns(k), std::back_inserter(columns));
            continue;
        }
        const auto first = columns.begin() + taken;
        taken += spec.width_of(spec.operands[k]);
        step.store_columns(k, {first, columns.begin() + taken}, jit::Narrowing::exact);
    }
    builder.end_stage();
}

/// Formula::flush and Formula::total.
void lower_compensation(const KernelSpec &spec, jit::Builder &builder) {
    const Step step(builder, spec, 0);
    const auto store = [&](int operand, Value value) {
        step.store(operand, step.everywhere(value), jit::Narrowing::exact);
    };
    builder.begin_stage();
    const jit::Compensated next =
        jit::Compensated{step.load(1).at[0], step.load(2).at[0]}.plus(step.load(0).at[0]);
    if (spec.head.formula == KernelSpec::Formula::total) {
        store(3, next.total());
    } else {
        store(0, constant(next.sum, 0));
        store(1, next.sum);
        store(2, next.error);
    }
    builder.end_stage();
}

} // namespace

jit::Program lower(const Graph &graph, const KernelSpec &spec, const jit::Target &target) {
    const KernelSpec::Head &head = spec.head;
    jit::Builder builder(target, type_of(format_of(head.compute_type)), head.step.panel > 0);
    if (head.formula == KernelSpec::Formula::primitive)
        Lowering(graph, spec, builder).run();
    else if (head.formula == KernelSpec::Formula::copy)
        Lowering(copy_graph(spec), spec, builder).run();
    else if (head.formula == KernelSpec::Formula::join)
        lower_join(spec, builder);
    else
        lower_compensation(spec, builder);
    jit::Program program = std::move(builder).finish();
    if (head.bypasses_cache) program.uncached_stream = spec.find(Role::output);
    program.overlaps_rows = head.overlaps_rows && program.stages.size() > 1;
    return program;
}

} // namespace lanewise::expr
