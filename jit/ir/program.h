// The IR: a flat, typed SSA vector, in which a value is the index of its node.
//
// Each node belongs to one block of this fixed skeleton, and runs there in index order:
//
//     entry
//     for each row:
//         for each stage:
//             setup
//             for each run:
//                 for each step of the run: body
//                 flush
//         finish
//
// The values of a body or a flush stay in it. Variables carry results out.
#pragma once

#include "jit/ir/opcode.h"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace lanewise::jit {

/// A lane's type. Integer opcodes work on the bits of f32 and f64 lanes, so there are no casts.
enum class Type : uint8_t { none, byte, half, f32, f64, mask32, mask64 };

constexpr bool is_mask(Type type) { return type == Type::mask32 || type == Type::mask64; }
constexpr bool is_wide(Type type) { return type == Type::f64 || type == Type::mask64; }
constexpr Type mask_for(Type type) { return is_wide(type) ? Type::mask64 : Type::mask32; }
constexpr int size_of(Type type) {
    return type == Type::byte ? 1 : type == Type::half ? 2 : is_wide(type) ? 8 : 4;
}

using Id = int32_t;
inline constexpr Id no_id = -1;

/// Blocks are numbered in running order, so a pure node's place is the last of its operands'.
using Block = int32_t;
inline constexpr Block entry_block = 0;
constexpr Block setup_block(int stage) { return 1 + 3 * stage; }
constexpr Block body_block(int stage) { return 2 + 3 * stage; }
constexpr Block flush_block(int stage) { return 3 + 3 * stage; }
constexpr int stage_of(Block block) { return (block - 1) / 3; }
/// Part k of a row is the loop of stage k and what is made of its results. Part 0 has its setup
/// too.
constexpr int part_of(Block block) { return std::max(block - 2, 0) / 3; }
constexpr bool is_uniform(Block block) { return block == entry_block || block % 3 == 1; }

struct Node {
    Opcode opcode;
    Type type = Type::none;
    uint8_t vector = 0; ///< Which vector of a step a load or store touches.
    uint8_t copy = 0;   ///< How many steps ahead it does, in an interleaved body.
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

/// Where the vectors of a step lie. The stride is Step::lane, and the width is the stream's.
enum class Access : uint8_t {
    // A step takes as many columns of the row as there are lanes, and the last may be a tail.
    contiguous, ///< Columns of `width` elements lie back to back, and fill as many vectors.
    planar,     ///< `width` contiguous rows, a stride apart, with a vector from each.
    tile,       ///< Columns of `width` elements lie a stride apart, and each starts a vector.
    strided,    ///< Columns of one element lie a stride apart, and fill one vector.
    // In a program of panels, a step takes one column.
    panel,    ///< Columns of `width` elements lie a stride apart.
    block,    ///< The same, back to back.
    per_step, ///< Columns of one element lie a stride apart, and each fills all lanes.
    // These stand still along the row.
    repeated, ///< `width` elements.
    per_row,  ///< Elements a stride apart, each of which fills all lanes of a vector.
    scalar,   ///< The same for the whole call.
};

constexpr bool advances(Access access) { return access < Access::repeated; }
constexpr bool has_tails(Access access) { return access < Access::panel; }
constexpr bool is_of_panels(Access access) {
    return access == Access::panel || access == Access::block || access == Access::repeated;
}

/// A pointer that the kernel reads or writes through.
struct Stream {
    Type type;
    Access access;
    int width = 1;

    /// In one step.
    int vectors(int lanes) const {
        if (is_of_panels(access)) return (width - 1) / lanes + 1;
        return access == Access::tile ? lanes : width;
    }
    /// The lanes of a vector that hold elements, outside a tail. A load zeroes the others.
    int filled_lanes(int vector, int lanes) const {
        if (is_of_panels(access)) return std::min(width - vector * lanes, lanes);
        return access == Access::tile ? width : lanes;
    }
};

/// A vector that outlives a step.
///
/// Within a body, a variable and the `ways` - 1 after it are a queue: `get` reads its front, and
/// `set` drops that and appends. So a sum is as many independent chains, however the body is
/// interleaved. In a tail, the lanes past the end of the row append what they drop.
struct Variable {
    Type type;
    int ways = 1;
    int width = 1; ///< Its lanes are those of a vector of a contiguous stream of this width.
};

struct Stage {
    int run = 0; ///< Steps between flushes; 0 if the stage has no flush.
};

struct Program {
    int lanes = 0;
    bool has_panels = false;

    /// The stream, if any, whose whole vectors are stored past the caches. They must be aligned.
    int uncached_stream = -1;
    /// Rows are equally long, only their last stages depend on each other, no two stages fold into
    /// one variable, and those with runs agree on their length. So part k of a row may run beside
    /// part k + 1 of the row before.
    bool overlaps_rows = false;
    std::vector<Node> nodes;
    std::vector<Stream> streams;
    std::vector<Variable> variables;
    std::vector<Stage> stages;
    std::vector<std::vector<uint64_t>> tables;

    /// The columns in a step.
    int step() const { return has_panels ? 1 : lanes; }
    Block finish_block() const { return setup_block(int(stages.size())); }
    /// The nodes of one block, in running order.
    std::vector<Id> block(Block block) const;
};

/// Throws std::logic_error, with the listing, if the program breaks a rule of the IR.
void verify(const Program &program);

/// A listing, block by block.
std::string to_string(const Program &program);

} // namespace lanewise::jit
