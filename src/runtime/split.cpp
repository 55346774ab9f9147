#include "runtime/schedule.h"

namespace lanewise::runtime {
namespace {

using expr::NodeId;
using Node = expr::Graph::Node;

class Splitter {
public:
    Splitter(const Pass &whole, Schedule &schedule)
        : whole_(whole), problem_(whole.problem), nodes_(whole.graph.nodes()), schedule_(schedule),
          varies_(nodes_.size()), saved_(nodes_.size()) {
        for (size_t id = 0; id < nodes_.size(); ++id) {
            const Node &node = nodes_[id];
            if (node.kind == Node::input)
                saved_[id] = problem_.tensors[node.index], varies_[id] = spans_row(*saved_[id]);
            if (node.kind != Node::reduce)
                node.for_each_use([&](NodeId used) { varies_[id] = varies_[id] || varies_[used]; });
        }
    }

    std::vector<Pass> run() && {
        std::vector<bool> meets_elements(nodes_.size());
        std::vector<Target> outputs, results;
        for (size_t id = 0; id < nodes_.size(); ++id) {
            const Node &node = nodes_[id];
            if (varies_[id]) node.for_each_use([&](NodeId used) { meets_elements[used] = true; });
            if (node.kind == Node::output)
                (varies_[id] ? outputs : results)
                    .push_back({node.value, problem_.tensors[problem_.input_count + node.index]});
        }

        for (NodeId id = 0; id < NodeId(nodes_.size()); ++id) {
            const bool reduces = nodes_[id].kind == Node::reduce;
            if (!reduces && (nodes_[id].kind != Node::apply || varies_[id] || !meets_elements[id]))
                continue;
            const plan::Tensor row = schedule_.temporary(
                *problem_.tensors[0].desc, problem_.work.compute_type, problem_.reduced_axes);
            row_shape_ = shape(*row.desc);
            plan::Problem &part = add_part(reduces ? problem_.shape : row_shape_, {{id, row}});
            if (reduces) part.result_count = 1, part.reduced_axes = problem_.reduced_axes;
            saved_[id] = row;
        }
        if (!outputs.empty()) add_part(problem_.shape, outputs);
        if (!results.empty()) add_part(row_shape_, results);
        return std::move(parts_);
    }

private:
    struct Target {
        NodeId value;
        plan::Tensor tensor;
    };

    bool spans_row(const plan::Tensor &tensor) const {
        for (int axis = 0; axis < int(problem_.shape.size()); ++axis)
            if (problem_.reduces(axis) && own_axis(tensor, problem_.shape, axis) >= 0) return true;
        return false;
    }

    /// A pass that computes the targets from what is in memory by now.
    plan::Problem &add_part(std::span<const int64_t> shape, const std::vector<Target> &targets) {
        auto &[problem, graph, is_shortcut] =
            parts_.emplace_back(shape, problem_.work.compute_type);
        problem.work.parameters = problem_.work.parameters;
        std::vector<NodeId> roots(targets.size()), names(nodes_.size());
        std::ranges::transform(targets, roots.begin(), &Target::value);
        const std::vector<bool> is_needed =
            whole_.graph.ancestors(roots, [&](NodeId id) { return saved_[id].has_value(); });
        const auto renamed = [&](NodeId id) { return id == expr::no_node ? id : names[id]; };

        for (size_t id = 0; id < nodes_.size(); ++id) {
            if (!is_needed[id]) continue;
            Node node = nodes_[id];
            std::ranges::transform(node.arguments, node.arguments.begin(), renamed);
            node.value = renamed(node.value);
            names[id] = saved_[id] ? graph.input() : graph.add(node);
            if (const std::optional<plan::Tensor> &tensor = saved_[id])
                problem.tensors.push_back(*tensor);
        }
        problem.input_count = graph.input_count();
        for (const auto &[value, tensor] : targets) {
            graph.output(names[value]);
            problem.tensors.push_back(tensor);
        }
        return problem;
    }

    const Pass &whole_;
    const plan::Problem &problem_;
    std::span<const Node> nodes_;
    Schedule &schedule_;
    std::vector<bool> varies_; ///< Along a row.
    std::vector<std::optional<plan::Tensor>> saved_;
    std::span<const int64_t> row_shape_;
    std::vector<Pass> parts_;
};

} // namespace

std::vector<Pass> split_at_reductions(const Pass &whole, Schedule &schedule) {
    return Splitter(whole, schedule).run();
}

} // namespace lanewise::runtime
