// A kernel whose values all have their places: what the passes hand to an encoder.
#pragma once

#include "jit/ir/program.h"
#include "jit/ir/target.h"

namespace lanewise::jit {

struct Location {
    enum Kind : uint8_t { none, vector_register, mask_register, slot, constant, stream };

    Kind kind = none;
    uint8_t vector = 0; ///< In a stream, as in a Node.
    uint8_t copy = 0;
    int32_t index = 0;

    static Location of(Kind kind, int index) { return {kind, 0, 0, index}; }
    bool is_register() const { return kind == vector_register || kind == mask_register; }
    explicit operator bool() const { return kind != none; }
    bool operator==(const Location &) const = default;
};

/// A node with locations for values. Loads, stores, spills and copies have all become `move`.
struct Instruction {
    Opcode opcode;
    Type type;
    Type operand_type = Type::none; ///< Of the first operand.
    uint64_t immediate = 0;
    Location result{};
    std::array<Location, 3> operands{};
    Location temporary{}; ///< A free vector register, for a stream that is moved in pieces.
    int vector = 0;       ///< The node's.
};

using Instructions = std::vector<Instruction>;

/// The careful forms are empty unless the others may leave for them.
template <class Code>
struct StageCode {
    int interleave = 1;
    Code setup;
    Code interleaved; ///< Empty if `interleave` is 1.
    Code single;
    Code tail;
    Code careful;
    Code careful_tail;
    Code flush;

    auto blocks() {
        return std::array{&setup, &interleaved, &single, &tail, &careful, &careful_tail, &flush};
    }
};

struct MachineCode {
    Instructions entry;
    std::vector<StageCode<Instructions>> stages;
    Instructions finish;
    std::vector<Node> constants; ///< `constant` and `table` nodes, by Location::index.
    int slots = 0;               ///< Of one vector each, on the stack.
    int step_cost = 0;           ///< Instructions per step in the hot loops.
};

/// Interleaves each stage as widely as the registers allow, and gives every value a location.
MachineCode allocate(Program program, const Target &target);

} // namespace lanewise::jit
