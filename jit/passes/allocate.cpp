// The decisions that span a kernel: how widely to interleave, and which values keep a register.
#include "jit/passes/block_allocator.h"
#include "jit/passes/interleave.h"

#include <algorithm>
#include <utility>

namespace lanewise::jit {
namespace {

using Ids = std::vector<Id>;

/// What one instruction can need: three operands, a result and a temporary.
constexpr int least_local_registers = 5;
/// With less, the copies would cost the constants their registers.
constexpr int least_registers_per_copy = 4;
/// A body this short is bound by memory, and wider loops would only leave longer remainders.
constexpr size_t short_body = 12;
/// A value that waits longer than this many nodes of its own copy may as well wait in memory.
constexpr int long_wait = 12;

bool is_constant(const Node &node) {
    return node.opcode == Opcode::constant || node.opcode == Opcode::table;
}

struct Pressure {
    int vectors = 0;
    int masks = 0;
};

/// The most values of its own that an interleaved body holds at once. A vector does not count
/// while it waits for more than `patience` nodes.
Pressure pressure_of(const Program &program, const Ids &body, const Target &target, int patience) {
    constexpr int not_yet = -1;
    const Id first = body.empty() ? 0 : std::ranges::min(body);
    std::vector<int> last_touched(body.size());
    std::vector<Pressure> changes(body.size());
    for (int position = 0; position < int(body.size()); ++position) {
        const Node &node = program.nodes[body[position]];
        // A load waits for its first use.
        last_touched[body[position] - first] = node.opcode == Opcode::load ? not_yet : position;
        for (Id operand : node.inputs()) {
            if (operand < first) continue;
            const int since = std::exchange(last_touched[operand - first], position);
            const bool is_mask = uses_mask_register(program.nodes[operand].type, target);
            if (since == not_yet || (!is_mask && position - since > patience)) continue;
            const auto count = is_mask ? &Pressure::masks : &Pressure::vectors;
            ++(changes[since].*count);
            --(changes[position].*count);
        }
    }
    Pressure live, peak;
    for (const Pressure &change : changes) {
        live = {live.vectors + change.vectors, live.masks + change.masks};
        peak = {std::max(peak.vectors, live.vectors), std::max(peak.masks, live.masks)};
    }
    return peak;
}

class KernelAllocator {
public:
    KernelAllocator(Program program, const Target &target)
        : program_(std::move(program)), target_(target), entry_(program_.block(entry_block)),
          finish_(program_.block(program_.finish_block())) {}

    MachineCode run() && {
        // Copies are appended to the program, so its own blocks are listed first.
        std::vector<Ids> bodies;
        for (int stage = 0; stage < int(program_.stages.size()); ++stage) {
            StageCode<Ids> &code = stages_.emplace_back();
            code.setup = program_.block(setup_block(stage));
            code.flush = program_.block(flush_block(stage));
            bodies.push_back(program_.block(body_block(stage)));
        }
        for (size_t stage = 0; stage < stages_.size(); ++stage)
            expand(bodies[stage], program_.stages[stage], stages_[stage]);

        homes_.values.resize(program_.nodes.size());
        homes_.variables.resize(program_.variables.size());
        pin_hottest();
        place_the_rest();

        append(code_.entry, entry_);
        for (StageCode<Ids> &ids : stages_) {
            StageCode<Instructions> &stage = code_.stages.emplace_back();
            stage.interleave = ids.interleave;
            for (size_t k = 0; k < ids.blocks().size(); ++k) {
                const Ids *block = ids.blocks()[k];
                append(*stage.blocks()[k], *block,
                       block == &ids.tail || block == &ids.careful_tail);
            }
            code_.step_cost += int(stage.single.size());
        }
        append(code_.finish, finish_);
        return std::move(code_);
    }

private:
    void expand(const Ids &body, const Stage &shape, StageCode<Ids> &stage) {
        stage.single = interleave(program_, body, {});
        if (!program_.has_panels) stage.tail = interleave(program_, body, {.tail = true});
        if (std::ranges::any_of(stage.single, [&](Id id) {
                return program_.nodes[id].opcode == Opcode::leave_if_any;
            })) {
            stage.careful = interleave(program_, body, {.careful = true});
            if (!program_.has_panels)
                stage.careful_tail = interleave(program_, body, {.tail = true, .careful = true});
        }

        int accumulators = 0, ways = 1, per_step = 1;
        for (Id id : body) {
            const Node &node = program_.nodes[id];
            per_step = std::max(per_step, node.vector + 1);
            if (node.opcode != Opcode::set) continue;
            ways = program_.variables[node.immediate].ways;
            accumulators += ways;
        }
        // In memory, an accumulator would add a store and a load to its chain of additions.
        const int budget = target_.vector_registers - accumulators;
        const int per_vector = pressure_of(program_, stage.single, target_, long_wait).vectors;
        const bool is_short = stage.single.size() <= short_body * per_step;
        // A whole row's reductions in one body make a long chain, which only more rows can hide.
        const int most_vectors = is_short ? 4 : stages_.size() == 1 ? 32 : 8;
        for (int vectors : {8, 6, 4, 3, 2}) {
            if (vectors * least_registers_per_copy > target_.vector_registers) continue;
            if (shape.run % vectors != 0 || vectors * per_step > most_vectors) continue;
            // Any other number would leave each accumulator in another one's register.
            if (vectors > 2 && vectors % ways != 0) continue;
            // Copies peak together, but for the value that each holds between two nodes.
            if ((per_vector - ways) * vectors > budget) continue;
            Ids copies = interleave(program_, body, {.vectors = vectors});
            const Pressure pressure = pressure_of(program_, copies, target_, long_wait * vectors);
            if (pressure.vectors <= budget && pressure.masks <= target_.mask_registers) {
                stage.interleave = vectors;
                stage.interleaved = std::move(copies);
                break;
            }
            program_.nodes.erase(program_.nodes.begin() + std::ranges::min(copies),
                                 program_.nodes.end());
        }
        const Ids &widest = stage.interleave > 1 ? stage.interleaved : stage.single;
        const int needed = pressure_of(program_, widest, target_, int(widest.size())).vectors;
        homes_.local_registers =
            std::clamp(std::max(homes_.local_registers,
                                std::min(needed, std::max(budget, target_.vector_registers / 2))),
                       least_local_registers, target_.vector_registers);
    }

    /// The registers that the loops leave free go to their accumulators, then to the values that
    /// they use most, and then to the other variables.
    void pin_hottest() {
        std::vector<int> uses(program_.nodes.size());
        for (const StageCode<Ids> &stage : stages_)
            for (Id id : stage.single) {
                const Node &node = program_.nodes[id];
                const auto is_outer = [&](Id operand) { return operand < stage.single.front(); };
                // The copies share one load, unless each has to overwrite what it loads.
                const bool overwrites = info(node.opcode).tied_operands != 0 &&
                                        std::ranges::count_if(node.inputs(), is_outer) > 1;
                for (Id operand : node.inputs())
                    if (is_outer(operand)) uses[operand] += overwrites ? stage.interleave : 1;
            }
        Ids hottest;
        for (Id id = 0; id < Id(uses.size()); ++id)
            if (uses[id] > 0 && !uses_mask_register(program_.nodes[id].type, target_))
                hottest.push_back(id);
        std::ranges::stable_sort(hottest, std::greater{}, [&](Id id) { return uses[id]; });

        int unpinned = target_.vector_registers;
        const auto pin = [&](Location &home) {
            if (!home && unpinned > homes_.local_registers)
                home = Location::of(Location::vector_register, --unpinned);
        };
        for (const Node &node : program_.nodes)
            if (node.opcode == Opcode::set && node.block == body_block(stage_of(node.block)))
                pin(homes_.variables[node.immediate]);
        for (Id id : hottest) pin(homes_.values[id]);
        for (Location &home : homes_.variables) pin(home);
        homes_.local_registers = unpinned;
    }

    void place_the_rest() {
        const auto give_slot = [&](Location &home) {
            if (!home) home = Location::of(Location::slot, homes_.slots++);
        };
        for (Location &home : homes_.variables) give_slot(home);
        for (Id id = 0; id < Id(program_.nodes.size()); ++id) {
            const Node &node = program_.nodes[id];
            if (is_constant(node)) place_constant(node, homes_.values[id]);
            for (Id operand : node.inputs())
                if (program_.nodes[operand].block != node.block) give_slot(homes_.values[operand]);
        }
    }

    void place_constant(const Node &node, Location &home) {
        const Location pooled = Location::of(Location::constant, int(code_.constants.size()));
        code_.constants.push_back(node);
        if (home)
            code_.entry.push_back({Opcode::move, node.type, node.type, 0, home, {pooled}});
        else
            home = pooled;
    }

    void append(Instructions &code, const Ids &block, bool is_tail = false) {
        if (block.empty()) return;
        const AllocatedBlock allocated = allocate_block(program_, block, is_tail, homes_, target_);
        code.insert(code.end(), allocated.instructions.begin(), allocated.instructions.end());
        code_.slots = std::max(code_.slots, allocated.slots);
    }

    Program program_;
    const Target &target_;
    Ids entry_;
    Ids finish_;
    std::vector<StageCode<Ids>> stages_;
    Homes homes_;
    MachineCode code_;
};

} // namespace

MachineCode allocate(Program program, const Target &target) {
    return KernelAllocator(std::move(program), target).run();
}

} // namespace lanewise::jit
