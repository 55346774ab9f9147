#pragma once

#include "jit/passes/machine_code.h"

namespace lanewise::jit {

/// What the blocks of a kernel agree on: where each value lives that crosses between them.
struct Homes {
    std::vector<Location> values; ///< A pinned register, a slot or a constant; none if local.
    std::vector<Location> variables;
    int local_registers = 0; ///< Vector registers below this are not pinned.
    int slots = 0;           ///< Slots from this one on are free for spills.
};

constexpr bool uses_mask_register(Type type, const Target &target) {
    return is_mask(type) && target.mask_registers > 0;
}

struct AllocatedBlock {
    Instructions instructions;
    int slots = 0; ///< Those of Homes included.
};

/// Linear scan over one straight block. When registers run out, what can be reloaded goes before
/// what must be spilled, and within each kind the value whose next use is farthest away.
AllocatedBlock allocate_block(const Program &program, std::span<const Id> block, bool is_tail,
                              const Homes &homes, const Target &target);

} // namespace lanewise::jit
