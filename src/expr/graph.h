#pragma once

#include "ops/op_id.h"

#include <array>
#include <bit>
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
            output
        };

        Kind kind;
        ops::OpId op{};
        int16_t index = 0; ///< Of an input or an output; of a gradient, the argument it is by.
        Arguments arguments{no_node, no_node, no_node};
        NodeId value = no_node; ///< A gradient's dy; what an output holds.
        uint32_t bits = 0;      ///< A constant, as an f32.
    };

    Graph() { nodes_.reserve(8); }

    /// Inputs and outputs are each numbered in the order in which they are added.
    NodeId input() { return add({.kind = Node::input, .index = input_count_++}); }
    /// An input that is one number, and if a NaN then one without a payload.
    NodeId parameter() { return add({.kind = Node::parameter, .index = input_count_++}); }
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

    /// Each node comes after those that it uses.
    std::span<const Node> nodes() const { return nodes_; }
    int input_count() const { return input_count_; }

    /// Equal for equal graphs, and for no others.
    std::string_view key() const {
        static_assert(std::has_unique_object_representations_v<Node>);
        return {reinterpret_cast<const char *>(nodes_.data()), nodes().size_bytes()};
    }

private:
    NodeId add(const Node &node) {
        nodes_.push_back(node);
        return NodeId(nodes_.size() - 1);
    }

    std::vector<Node> nodes_;
    int16_t input_count_ = 0;
    int16_t output_count_ = 0;
};

} // namespace lanewise::expr
