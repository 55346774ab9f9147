#pragma once

#include "core/kernel_spec.h"
#include "ops/op_id.h"

#include <array>
#include <bit>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace lanewise::expr {

using NodeId = int16_t;
inline constexpr NodeId no_node = -1;

/// An operation's x, alpha and beta, or its two operands.
using Arguments = std::array<NodeId, 3>;

/// What a primitive computes for each element, free of shapes, types and layouts.
class Graph {
public:
    struct Node {
        enum Kind : uint8_t {
            input,
            parameter,
            constant,
            apply,
            gradient,
            gradient_from_dst,
            reduce,
            output
        };

        Kind kind;
        ops::OpId op{};
        /// Of an input, a parameter or an output; a gradient's argument; a reduction's Combine.
        int16_t index = 0;
        Arguments arguments{no_node, no_node, no_node};
        NodeId value = no_node; ///< A gradient's dy; a reduction's term; what an output holds.
        uint32_t bits = 0;      ///< A constant, as an f32.

        template <class Visit>
        void for_each_use(Visit visit) const {
            for (NodeId used : {arguments[0], arguments[1], arguments[2], value})
                if (used != no_node) visit(used);
        }
    };

    Graph() { nodes_.reserve(8); }

    /// Inputs and outputs are each numbered in the order in which they are added.
    NodeId input() { return add({.kind = Node::input, .index = input_count_++}); }
    /// One number for the whole call, and if a NaN then one without a payload.
    NodeId parameter(int index) { return add({.kind = Node::parameter, .index = int16_t(index)}); }
    void output(NodeId value) {
        add({.kind = Node::output, .index = output_count_++, .value = value});
    }

    /// A number that formulas can see while they compile.
    NodeId constant(float number) {
        return add({.kind = Node::constant, .bits = std::bit_cast<uint32_t>(number)});
    }
    NodeId apply(ops::OpId op, Arguments arguments) { return add({Node::apply, op, 0, arguments}); }
    /// dy times the derivative of the operation by its argument number `by`.
    NodeId gradient(ops::OpId op, Arguments arguments, int by, NodeId dy) {
        return add({Node::gradient, op, int16_t(by), arguments, dy});
    }
    /// The gradient by x, where the first argument is the operation's result.
    NodeId gradient_from_dst(ops::OpId op, Arguments arguments, NodeId dy) {
        return add({Node::gradient_from_dst, op, 0, arguments, dy});
    }
    /// The terms of a row joined, for each element of that row. The problem says what a row is.
    NodeId reduce(Combine combine, NodeId term) {
        return add({.kind = Node::reduce, .index = int16_t(combine), .value = term});
    }
    /// For a node that is no input or output.
    NodeId add(const Node &node) {
        if (node.kind == Node::parameter)
            parameter_count_ = std::max(parameter_count_, node.index + 1);
        if (node.kind == Node::reduce) ++reduction_count_, ++weight_;
        if (node.kind >= Node::apply && node.kind < Node::reduce)
            weight_ += ops::weight_of(node.op);
        nodes_.push_back(node);
        return NodeId(nodes_.size() - 1);
    }

    /// Each node comes after those that it uses.
    std::span<const Node> nodes() const { return nodes_; }
    int input_count() const { return input_count_; }
    int parameter_count() const { return parameter_count_; }
    int reduction_count() const { return reduction_count_; }
    /// Vector instructions for each vector of elements, very roughly.
    int weight() const { return weight_; }

    /// If the one reduction goes to the last output and nowhere else, it can be done in parts.
    std::optional<Combine> trailing_reduction() const;

    /// The term of the last reduction, if with it the outputs need no input again. To keep a row of
    /// those lets softmax take each exponential once.
    NodeId stashable_term() const;

    /// Marks the nodes that `roots` are computed from, themselves included, but looks past none for
    /// which `is_known` holds.
    template <class Test>
    std::vector<bool> ancestors(std::span<const NodeId> roots, Test is_known) const {
        std::vector<bool> is_marked(nodes_.size());
        for (NodeId root : roots) is_marked[root] = true;
        for (auto id = NodeId(nodes_.size()); id-- > 0;)
            if (is_marked[id] && !is_known(id))
                nodes_[id].for_each_use([&](NodeId used) { is_marked[used] = true; });
        return is_marked;
    }

    /// Equal for equal graphs, and for no others.
    std::string_view key() const {
        static_assert(std::has_unique_object_representations_v<Node>);
        return {reinterpret_cast<const char *>(nodes_.data()), nodes().size_bytes()};
    }

private:
    std::vector<Node> nodes_;
    int16_t input_count_ = 0;
    int16_t output_count_ = 0;
    int parameter_count_ = 0;
    int reduction_count_ = 0;
    int weight_ = 0;
};

} // namespace lanewise::expr
