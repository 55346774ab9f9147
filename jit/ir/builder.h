#pragma once

#include "jit/ir/program.h"
#include "jit/ir/target.h"

#include <functional>
#include <initializer_list>
#include <unordered_map>

namespace lanewise::jit {

class Builder;

/// A vector of lanes in a program under construction. value.h has its arithmetic.
struct Value {
    Builder *builder = nullptr;
    Id id = no_id;

    Type type() const;
    const Target &target() const;
};

/// Appends nodes to a program. On the way it folds constants, merges equal nodes, and hoists each
/// pure node to the outermost block that its operands allow. None of that changes a result's bits.
class Builder {
public:
    /// The kernel's widest type sets its lane count.
    Builder(const Target &target, Type widest, bool has_panels = false);
    /// Starts from the streams, variables, stages and tables of `program`, without its nodes.
    Builder(const Target &target, const Program &program);
    Builder(const Builder &) = delete;

    const Target &target() const { return target_; }
    int lanes() const { return program_.lanes; }
    const Node &node(Value value) const { return program_.nodes[value.id]; }
    const Stream &stream(int index) const { return program_.streams[index]; }
    const Variable &variable(int index) const { return program_.variables[index]; }

    /// Streams are numbered from 0, in the order of the kernel's pointers.
    int add_stream(const Stream &stream);
    /// Adds one for each of its ways, and returns the first.
    int add_variable(const Variable &variable);

    /// Reads and writes go to the current block, which starts as the first stage's setup.
    Block block() const { return block_; }
    void move_to(Block block) { block_ = block; }
    void begin_stage(const Stage &stage = {});
    void end_stage();

    Value constant(Type type, double value);
    Value constant_bits(Type type, uint64_t bits);
    /// One entry a lane, repeated if there are more lanes.
    Value table(Type type, std::span<const double> entries);
    Value table_bits(Type type, const std::function<uint64_t(size_t lane)> &bits_of);

    /// `vector` counts within a step.
    Value load(int stream, int vector = 0);
    void store(int stream, Value value, int vector = 0);
    Value get(int variable);
    void set(int variable, Value value, int vector = 0);

    Value emit(Opcode opcode, Type type, std::initializer_list<Value> operands,
               uint64_t immediate = 0);
    Value emit(Node node);

    Program finish() && { return std::move(program_); }

private:
    struct NodeHash {
        size_t operator()(const Node &node) const;
    };

    void write(Opcode opcode, int index, Value value, int vector);
    Node folded(const Node &node) const;

    Target target_;
    Program program_;
    Block block_ = setup_block(0);
    std::unordered_map<Node, Id, NodeHash> pure_nodes_;
};

inline Type Value::type() const { return builder->node(*this).type; }
inline const Target &Value::target() const { return builder->target(); }

} // namespace lanewise::jit
