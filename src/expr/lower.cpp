#include "expr/lower.h"

#include "jit/ir/convert.h"
#include "jit/ir/sum.h"
#include "jit/ir/transpose.h"
#include "ops/binary.h"

namespace lanewise::expr {
namespace {

using jit::Value;
using Node = Graph::Node;

jit::Format format_of(uint8_t type) {
    using enum jit::Format;
    return std::array{f32, f64, bf16, f16}[type - LW_F32];
}

jit::Access access_of(Access access) {
    using enum jit::Access;
    return std::array{contiguous, tile_rows, tile_columns, strided, per_block,
                      repeated,   repeated,  per_row,      scalar}[size_t(access)];
}

/// A node that goes straight to a 16-bit store may use that type's cheap tier. Any other use of it
/// could cancel.
std::vector<math::Precision> precisions_of(const Graph &graph, const KernelSpec &spec) {
    using enum math::Precision;
    std::vector precisions(graph.nodes().size(), spec.compute_type == LW_F32 ? bf16 : full);
    for (const Node &node : graph.nodes()) {
        math::Precision needed = full;
        if (node.kind == Node::output) {
            const KernelSpec::Operand &output = spec.operands[graph.input_count() + node.index];
            if (output.role == Role::output && size_of(DataType(output.type)) == 2)
                needed = output.type == LW_BF16 ? bf16 : f16;
        }
        for (NodeId used : {node.arguments[0], node.arguments[1], node.arguments[2], node.value})
            if (used != no_node) precisions[used] = std::max(precisions[used], needed);
    }
    return precisions;
}

/// Whether a value has passed through a table, an estimate or an exponent field. Plain arithmetic
/// on bf16 numbers often lands exactly between two of them; such a value does so only by chance.
bool is_approximate(Value value, std::span<const Value> inputs) {
    using enum jit::Opcode;
    std::vector<bool> feeds(value.id + 1);
    feeds.back() = true;
    for (jit::Id id = value.id; id >= 0; --id) {
        // Tables also bring inputs into their lanes.
        if (!feeds[id] || std::ranges::count(inputs, id, &Value::id) > 0) continue;
        const jit::Node &node = value.builder->node({value.builder, id});
        for (jit::Opcode sign : {table, reciprocal, scale, shift_left, int_to_f32})
            if (node.opcode == sign) return true;
        for (jit::Id operand : node.inputs()) feeds[operand] = true;
    }
    return false;
}

/// Operations only hand on the NaNs of their inputs, or make the default one.
jit::Narrowing narrowing_of(Value stored, std::span<const Value> inputs, const Graph &graph,
                            const KernelSpec &spec) {
    const bool has_short_nans = std::ranges::all_of(graph.nodes(), [&](const Node &node) {
        return node.kind != Node::input || spec.operands[node.index].type == LW_BF16;
    });
    if (!has_short_nans || spec.compute_type != LW_F32) return jit::Narrowing::exact;
    return is_approximate(stored, inputs) ? jit::Narrowing::any_ties : jit::Narrowing::short_nans;
}

Value formula_of(const Node &node, const ops::Arguments &arguments, Value dy) {
    if (node.kind == Node::gradient_from_dst)
        return ops::operations()[node.op.code].gradient_from_dst(arguments, dy);
    const auto evaluate = [&](const auto &operation) {
        return node.kind == Node::apply ? operation.forward(arguments)
                                        : operation.gradients[node.index](arguments, dy);
    };
    const int binary = node.op.code - ops::OpId::first_binary;
    return binary >= 0 ? evaluate(ops::binary_operations()[binary])
                       : evaluate(ops::operations()[node.op.code]);
}

class Lowering {
public:
    Lowering(const Graph &graph, const KernelSpec &spec, const jit::Target &target)
        : graph_(graph), spec_(spec),
          compute_(format_of(spec.compute_type)), stage_{spec.run, spec.block},
          builder_(target, type_of(compute_)),
          loaded_(spec.operands.size() * stage_.vectors_per_step()) {
        for (const auto [type, access, role] : spec.operands)
            builder_.add_stream({type_of(format_of(type)), access_of(access)});
    }

    jit::Program run() && {
        builder_.begin_stage(stage_);
        const int mask = spec_.find(Role::mask), sum = spec_.find(Role::sum);
        std::vector<Output> outputs;
        std::vector<Value> terms;
        for (vector_ = 0; vector_ < stage_.vectors_per_step(); ++vector_) {
            for (Output output : compute_outputs()) {
                if (mask >= 0) output.value = output.value & load(mask);
                output.vector = vector_;
                if (output.operand != sum)
                    outputs.push_back(output);
                else if (spec_.operands[sum].access == Access::contiguous)
                    outputs.push_back({sum, load(sum) + output.value});
                else
                    terms.push_back(output.value);
            }
        }
        // Every load has come first, which is what lets an output be an input's memory.
        for (const Output &output : outputs) store(output);
        if (terms.empty())
            builder_.end_stage();
        else
            end_stage_with_sum(sum, terms);
        return std::move(builder_).finish();
    }

private:
    struct Output {
        int operand;
        Value value;
        jit::Narrowing narrowing = jit::Narrowing::exact;
        int vector = 0;
    };

    std::vector<Output> compute_outputs() {
        using enum KernelSpec::Formula;
        if (spec_.formula == primitive) return evaluate_graph();
        if (spec_.formula == copy) return {{1, load(0)}};
        const jit::Compensated next = jit::Compensated{load(1), load(2)}.plus(load(0));
        if (spec_.formula == total) return {{3, next.total()}};
        return {{0, constant(next.sum, 0)}, {1, next.sum}, {2, next.error}};
    }

    std::vector<Output> evaluate_graph() {
        const std::vector<math::Precision> precisions = precisions_of(graph_, spec_);
        std::vector<Output> outputs;
        std::vector<Value> values(graph_.nodes().size());
        const auto value = [&](NodeId id) { return id == no_node ? Value{} : values[id]; };
        for (size_t id = 0; id < values.size(); ++id) {
            const Node &node = graph_.nodes()[id];
            const auto [x, alpha, beta] = node.arguments;
            const ops::Arguments arguments{value(x), value(alpha), value(beta), precisions[id]};
            switch (node.kind) {
            case Node::input:
            case Node::parameter: values[id] = load(node.index); break;
            case Node::constant:
                values[id] = builder_.constant(type_of(compute_), std::bit_cast<float>(node.bits));
                break;
            case Node::apply:
            case Node::gradient:
            case Node::gradient_from_dst:
                values[id] = formula_of(node, arguments, value(node.value));
                break;
            case Node::output:
                outputs.push_back({graph_.input_count() + node.index, value(node.value),
                                   narrowing_of(value(node.value), loaded_, graph_, spec_)});
            }
        }
        return outputs;
    }

    /// There is a term for each vector of a step.
    void end_stage_with_sum(int sum, std::vector<Value> terms) {
        const Access access = spec_.operands[sum].access;
        for (size_t count = terms.size(); access != Access::repeated && count > 1;) {
            count /= 2;
            for (size_t k = 0; k < count; ++k) terms[k] = terms[k] + terms[k + count];
            terms.resize(count);
        }
        if (access == Access::per_block) {
            store({sum, jit::sum_of_lanes(terms[0])});
            return builder_.end_stage();
        }

        std::vector<jit::RowSum> sums;
        sums.reserve(terms.size());
        for (Value term : terms) sums.emplace_back(term, stage_);
        builder_.end_stage();
        for (int k = 0; k < int(sums.size()); ++k) {
            const Value totals = sums[k].lane_totals();
            store({.operand = sum,
                   .value = access == Access::repeated ? totals : jit::sum_of_lanes(totals),
                   .vector = k});
        }
    }

    /// The operand's elements under the current vector, in the compute type.
    Value load(int operand) {
        const auto [type, access, role] = spec_.operands[operand];
        const int vector = access < Access::strided || access == Access::repeated ? vector_ : 0;
        Value &value = loaded_[vector * spec_.operands.size() + operand];
        if (access == Access::tile_columns && !value.builder) load_transposed(operand);
        if (value.builder) return value;
        value = convert(builder_.load(operand, vector), format_of(type), compute_);
        if (access == Access::stretched)
            value = builder_.emit(jit::Opcode::permute, value.type(),
                                  {load(spec_.find(Role::lanes)), value});
        return value;
    }

    void load_transposed(int operand) {
        std::vector<Value> tile(spec_.block);
        for (int k = 0; k < spec_.block; ++k)
            tile[k] = convert(builder_.load(operand, k), format_of(spec_.operands[operand].type),
                              compute_);
        jit::transpose(tile);
        for (size_t k = 0; k < tile.size(); ++k)
            loaded_[k * spec_.operands.size() + operand] = tile[k];
    }

    void store(const Output &output) {
        const jit::Format format = format_of(spec_.operands[output.operand].type);
        builder_.store(output.operand, convert(output.value, compute_, format, output.narrowing),
                       output.vector);
    }

    const Graph &graph_;
    const KernelSpec &spec_;
    jit::Format compute_;
    jit::Stage stage_;
    jit::Builder builder_;
    std::vector<Value> loaded_; ///< By vector and operand.
    int vector_ = 0;            ///< Within the step.
};

} // namespace

jit::Program lower(const Graph &graph, const KernelSpec &spec, const jit::Target &target) {
    jit::Program program = Lowering(graph, spec, target).run();
    program.bypasses_cache = spec.bypasses_cache;
    return program;
}

} // namespace lanewise::expr
