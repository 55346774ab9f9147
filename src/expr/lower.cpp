#include "expr/lower.h"

#include "jit/ir/convert.h"
#include "jit/ir/sum.h"
#include "ops/operation.h"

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
    return std::array{contiguous, strided, per_row, scalar}[size_t(access)];
}

class Lowering {
public:
    Lowering(const KernelSpec &spec, const jit::Target &target)
        : spec_(spec), compute_(format_of(spec.compute_type)), builder_(target, type_of(compute_)),
          last_output_(int(spec.operands.size()) - 1 - int(spec.is_masked)) {
        for (const auto [type, access] : spec.operands)
            builder_.add_stream({type_of(format_of(type)), access_of(access)});
    }

    jit::Program run(const Graph &graph) && {
        const jit::Stage stage{spec_.run};
        builder_.begin_stage(stage);
        std::vector<Output> outputs = compute_outputs(graph);
        if (spec_.is_masked) {
            const Value mask = load(last_output_ + 1);
            for (Output &output : outputs) output.value = output.value & mask;
        }

        std::optional<jit::RowSum> row_sum;
        if (spec_.sum == KernelSpec::Sum::across_rows)
            outputs.back().value = load(last_output_) + outputs.back().value;
        if (spec_.sum == KernelSpec::Sum::along_row) {
            row_sum.emplace(outputs.back().value, stage);
            outputs.pop_back();
        }
        // Every load has come first, which is what lets an output be an input's memory.
        for (const Output &output : outputs) store(output);
        builder_.end_stage();
        if (row_sum) store({last_output_, row_sum->total()});
        return std::move(builder_).finish();
    }

private:
    struct Output {
        int operand;
        Value value;
        jit::NanPayload payload = jit::NanPayload::any;
    };

    std::vector<Output> compute_outputs(const Graph &graph) {
        switch (spec_.formula) {
        case KernelSpec::Formula::primitive: return evaluate(graph);
        case KernelSpec::Formula::copy: return {{1, load(0)}};
        case KernelSpec::Formula::total: return {{2, jit::Compensated{load(0), load(1)}.total()}};
        case KernelSpec::Formula::flush: break;
        }
        const auto [sum, error] = jit::Compensated{load(1), load(2)}.plus(load(0));
        return {{0, constant(sum, 0)}, {1, sum}, {2, error}};
    }

    std::vector<Output> evaluate(const Graph &graph) {
        const std::vector<math::Precision> precisions = precisions_of(graph);
        const jit::NanPayload payload = payload_of(graph);
        std::vector<Output> outputs;
        std::vector<Value> values(graph.nodes().size());
        const auto value = [&](NodeId id) { return id == no_node ? Value{} : values[id]; };
        for (size_t id = 0; id < values.size(); ++id) {
            const Node &node = graph.nodes()[id];
            const ops::Operation &operation = ops::operations()[node.op];
            const auto [x, alpha, beta] = node.arguments;
            const ops::Arguments arguments{value(x), value(alpha), value(beta), precisions[id]};
            switch (node.kind) {
            case Node::input: values[id] = load(node.index); break;
            case Node::default_alpha:
                values[id] = builder_.constant(type_of(compute_), operation.info.default_alpha);
                break;
            case Node::apply: values[id] = operation.forward(arguments); break;
            case Node::gradient:
                values[id] = operation.gradients[node.index](arguments, value(node.value));
                break;
            case Node::output:
                outputs.push_back({graph.input_count() + node.index, value(node.value), payload});
            }
        }
        return outputs;
    }

    /// The cheap tier is for results that go straight to 16-bit stores. Any other use could cancel.
    std::vector<math::Precision> precisions_of(const Graph &graph) const {
        const math::Precision least =
            compute_ == jit::Format::f32 ? math::Precision::half : math::Precision::full;
        std::vector<math::Precision> precisions(graph.nodes().size(), least);
        for (const Node &node : graph.nodes()) {
            if (node.kind == Node::output && is_rounded_to_half(graph.input_count() + node.index))
                continue;
            for (NodeId used :
                 {node.arguments[0], node.arguments[1], node.arguments[2], node.value})
                if (used != no_node) precisions[used] = math::Precision::full;
        }
        return precisions;
    }

    bool is_rounded_to_half(int operand) const {
        return size_of(DataType(spec_.operands[operand].type)) == 2 &&
               (operand != last_output_ || spec_.sum == KernelSpec::Sum::none);
    }

    /// Exact operations only hand on the NaNs of their inputs, or make the default one.
    jit::NanPayload payload_of(const Graph &graph) const {
        const bool fits = std::ranges::all_of(graph.nodes(), [&](const Node &node) {
            if (node.kind == Node::input) return spec_.operands[node.index].type == LW_BF16;
            return node.kind == Node::output || ops::operations()[node.op].is_exact();
        });
        return fits ? jit::NanPayload::upper_half_only : jit::NanPayload::any;
    }

    Value load(int operand) {
        return convert(builder_.load(operand), format_of(spec_.operands[operand].type), compute_);
    }

    void store(const Output &output) {
        const jit::Format format = format_of(spec_.operands[output.operand].type);
        builder_.store(output.operand, convert(output.value, compute_, format, output.payload));
    }

    const KernelSpec &spec_;
    jit::Format compute_;
    jit::Builder builder_;
    int last_output_;
};

} // namespace

jit::Program lower(const Graph &graph, const KernelSpec &spec, const jit::Target &target) {
    return Lowering(spec, target).run(graph);
}

} // namespace lanewise::expr
