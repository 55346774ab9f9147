// The IR: a flat, typed SSA vector, in which a value is the index of its node.
//
// Each node belongs to one block of this fixed skeleton, and runs there in index order:
//
//     entry
//     for each row:
//         for each stage:
//             setup
//             for each run:
//                 for each step of the run, a vector or a block of them: body
//                 flush
//         finish
//
// The values of a body or a flush stay in it. Variables carry results out.
#pragma once

#include "jit/ir/opcode.h"

#include <span>
#include <string>
#include <vector>

namespace lanewise::jit {

/// A lane's type. Integer opcodes work on the bits of f32 and f64 lanes, so there are no casts.
enum class Type : uint8_t { none, half, f32, f64, mask32, mask64 };

constexpr bool is_mask(Type type) { return type == Type::mask32 || type == Type::mask64; }
constexpr bool is_wide(Type type) { return type == Type::f64 || type == Type::mask64; }
constexpr Type mask_for(Type type) { return is_wide(type) ? Type::mask64 : Type::mask32; }
constexpr int size_of(Type type) { return type == Type::half ? 2 : is_wide(type) ? 8 : 4; }

using Id = int32_t;
inline constexpr Id no_id = -1;

/// Blocks are numbered in running order, so a pure node's place is the last of its operands'.
using Block = int32_t;
inline constexpr Block entry_block = 0;
constexpr Block setup_block(int stage) { return 1 + 3 * stage; }
constexpr Block body_block(int stage) { return 2 + 3 * stage; }
constexpr Block flush_block(int stage) { return 3 + 3 * stage; }
constexpr int stage_of(Block block) { return (block - 1) / 3; }
constexpr bool is_uniform(Block block) { return block == entry_block || block % 3 == 1; }

struct Node {
    Opcode opcode;
    Type type = Type::none;
    uint8_t vector = 0; ///< Which vector of a step a load or store touches.
    Block block = entry_block;
    std::array<Id, 3> operands{no_id, no_id, no_id};
    uint64_t immediate = 0;

    std::span<const Id> inputs() const { return {operands.data(), size_t(info(opcode).arity)}; }
    /// This node with each operand `id` replaced by `names[id]`.
    Node renamed(std::span<const Id> names) const {
        Node node = *this;
        for (size_t k = 0; k < inputs().size(); ++k) node.operands[k] = names[operands[k]];
        return node;
    }
    bool operator==(const Node &) const = default;
};

enum class Access : uint8_t {
    contiguous, ///< Neighbouring lanes are neighbours in memory.
    /// A block is a square tile, whose vectors are Step::lane bytes apart. The next tile lies
    /// beside the rows of this one, or after its columns.
    tile_rows,
    tile_columns,
    strided,   ///< Neighbouring lanes are Step::lane bytes apart.
    per_block, ///< One element serves a whole block of a blocked stage.
    repeated,  ///< The vectors at the row's pointer, which are not advanced along it.
    per_row,   ///< One element serves a whole row.
    scalar,    ///< One element serves the whole call.
};

/// A pointer that the kernel reads or writes through.
struct Stream {
    Type type;
    Access access;
};

/// A vector that outlives an iteration. `accumulate` folds values into it with `combine`.
struct Variable {
    Type type;
    Opcode combine = Opcode::add;
    uint64_t identity = 0; ///< What the lanes past the end of a row contribute.
};

struct Stage {
    int run = 0; ///< Steps between flushes; 0 if the stage has no flush.
    /// If not 0, rows are whole blocks of this many vectors, and the body is written for a block.
    int block = 0;

    int vectors_per_step() const { return block > 0 ? block : 1; }
};

struct Program {
    int lanes = 0;
    /// Whole vectors are stored past the caches, so contiguous rows must start on cache lines.
    bool bypasses_cache = false;
    std::vector<Node> nodes;
    std::vector<Stream> streams;
    std::vector<Variable> variables;
    std::vector<Stage> stages;
    std::vector<std::vector<uint64_t>> tables;

    Block finish_block() const { return setup_block(int(stages.size())); }
    /// The nodes of one block, in running order.
    std::vector<Id> block(Block block) const;
};

/// Throws std::logic_error, with the listing, if the program breaks a rule of the IR.
void verify(const Program &program);

/// A listing, block by block.
std::string to_string(const Program &program);

} // namespace lanewise::jit
