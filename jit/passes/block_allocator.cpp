#include "jit/passes/block_allocator.h"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

namespace lanewise::jit {
namespace {

constexpr int never = std::numeric_limits<int>::max();

class BlockAllocator {
public:
    BlockAllocator(const Program &program, std::span<const Id> block, bool is_tail,
                   const Homes &homes, const Target &target)
        : program_(program), block_(block), is_tail_(is_tail), homes_(homes), target_(target),
          values_(program.nodes.size()), later_uses_(block.size()),
          vectors_(homes.local_registers, no_id), masks_(target.mask_registers, no_id) {
        result_.slots = homes.slots;
        result_.instructions.reserve(2 * block.size());
        for (int position = int(block.size()) - 1; position >= 0; --position) {
            const Node &node = program.nodes[block[position]];
            if (node.opcode == Opcode::store) first_store_ = position;
            for (size_t k = 0; k < node.inputs().size(); ++k)
                later_uses_[position][k] = values_[node.operands[k]].next_use;
            for (Id id : node.inputs()) {
                Whereabouts &value = values_[id];
                value.next_use = position;
                value.last_use = std::max(value.last_use, position);
                value.home = homes.values[id];
                (value.home.is_register() ? value.reg : value.memory) = value.home;
            }
            values_[block[position]].home = homes.values[block[position]];
        }
        share_variables_registers();
    }

    AllocatedBlock run() && {
        for (position_ = 0; position_ < int(block_.size()); ++position_) {
            const Id id = block_[position_];
            const Node &node = program_.nodes[id];
            for (size_t k = 0; k < node.inputs().size(); ++k)
                values_[node.operands[k]].next_use = later_uses_[position_][k];
            locked_ = {};
            translate(id, node);
            // Only now: a spill for the node's result comes before its read of a dying slot.
            free_slots_.insert(free_slots_.end(), dying_slots_.begin(), dying_slots_.end());
            dying_slots_.clear();
        }
        return std::move(result_);
    }

private:
    struct Whereabouts {
        Location reg;
        Location memory;
        Location home; ///< See Homes.
        int next_use = never;
        int last_use = -1;
    };

    /// Spares the moves around a variable that has a register. What it is set to is computed there,
    /// and what is got from it stays there, wherever nothing else needs the register meanwhile.
    void share_variables_registers() {
        struct History {
            int busy_until = -1; ///< The last use of what it holds.
            int touched_at = -1;
            std::vector<Id> gets;
        };
        std::vector<History> histories(homes_.variables.size());
        const auto settle = [&](History &history, Location home, int overwritten_at) {
            for (Id id : std::exchange(history.gets, {}))
                if (values_[id].last_use <= overwritten_at)
                    values_[id].home = values_[id].reg = home;
        };
        int left_at = -1; // A body that may still leave must not have changed a variable.
        for (int position = 0; position < int(block_.size()); ++position) {
            const Id id = block_[position];
            const Node &node = program_.nodes[id];
            if (node.opcode == Opcode::leave_if_any) left_at = position;
            if (node.opcode != Opcode::get && node.opcode != Opcode::set) continue;
            const Location home = homes_.variables[node.immediate];
            History &history = histories[node.immediate];
            if (!home.is_register()) continue;
            const int touched_at = std::exchange(history.touched_at, position);
            if (node.opcode == Opcode::get) {
                if (!values_[id].home) history.gets.push_back(id);
                history.busy_until = std::max(history.busy_until, values_[id].last_use);
                continue;
            }
            const Id source = node.operands[0];
            const int made_at = int(std::ranges::find(block_, source) - block_.begin());
            Whereabouts &value = values_[source];
            const bool is_made_there = !value.home && value.last_use == position &&
                                       !program_.nodes[source].inputs().empty() &&
                                       made_at > std::max(touched_at, left_at) &&
                                       made_at >= history.busy_until;
            if (is_made_there) value.home = value.reg = home;
            settle(history, home, is_made_there ? made_at : position - 1);
        }
        for (size_t variable = 0; variable < histories.size(); ++variable)
            settle(histories[variable], homes_.variables[variable], never);
    }

    void translate(Id id, const Node &node) {
        const Location stream{Location::stream, node.vector, node.copy, int(node.immediate)};
        switch (node.opcode) {
        case Opcode::constant:
        case Opcode::table: return;
        case Opcode::get: return read(id, homes_.variables[node.immediate]);
        case Opcode::set: return write(node.operands[0], homes_.variables[node.immediate]);
        case Opcode::store: return write(node.operands[0], stream);
        case Opcode::load:
            // Until the first store, the stream itself can serve as the value's place in memory.
            if (!is_whole_vector(stream) || values_[id].last_use > first_store_)
                return read(id, stream);
            values_[id].memory = stream;
            return;
        default: return compute(id, node);
        }
    }

    bool is_whole_vector(Location stream) const {
        const Stream &shape = program_.streams[stream.index];
        const bool is_of_vectors = shape.access < Access::strided ||
                                   (is_of_panels(shape.access) && advances(shape.access));
        return !is_tail_ && is_of_vectors &&
               shape.filled_lanes(stream.vector, program_.lanes) == program_.lanes;
    }

    Location temporary_for(Location memory) {
        const bool in_pieces = memory.kind == Location::stream && !is_whole_vector(memory);
        return in_pieces ? take_register(Type::f32) : Location{};
    }

    void move(Type type, Location to, Location from, Location temporary = {}) {
        if (to != from)
            result_.instructions.push_back({Opcode::move, type, type, 0, to, {from}, temporary});
    }

    void read(Id id, Location from) {
        const Location reg = result_register(id);
        move(program_.nodes[id].type, reg, from, temporary_for(from));
        define(id, reg);
    }

    void write(Id id, Location to) {
        const Location reg = in_register(id);
        move(program_.nodes[id].type, to, reg, temporary_for(to));
        release_if_dead(id);
    }

    void compute(Id id, const Node &node) {
        Instruction instruction{node.opcode, node.type, node.type, node.immediate};
        instruction.vector = node.vector;
        if (!node.inputs().empty())
            instruction.operand_type = program_.nodes[node.operands[0]].type;
        for (Id operand : node.inputs()) lock(values_[operand].reg);

        const int tied = pick_tied_operand(node, values_[id].home);
        unsigned memory_operands = info(node.opcode).memory_operands;
        for (int k = int(node.inputs().size()) - 1; k >= 0; --k) {
            if (k == tied) continue;
            const Id operand = node.operands[k];
            const bool from_memory = (memory_operands >> k & 1) && stays_in_memory(node, operand);
            if (from_memory) memory_operands = 0;
            instruction.operands[k] = from_memory ? values_[operand].memory : in_register(operand);
        }

        if (tied >= 0) {
            const Whereabouts &value = values_[node.operands[tied]];
            instruction.result = is_expendable(node.operands[tied], values_[id].home)
                                     ? value.reg
                                     : take_register(node.type);
            if (instruction.result != value.reg)
                move(node.type, instruction.result, value.reg ? value.reg : value.memory);
            instruction.operands[tied] = instruction.result;
        }
        for (Id operand : node.inputs()) release_if_dead(operand);
        if (tied < 0 && node.type != Type::none) instruction.result = result_register(id);
        result_.instructions.push_back(instruction);
        if (node.type != Type::none) define(id, instruction.result);
    }

    /// Best is a register that dies here, then a value that must be loaded anyway.
    int pick_tied_operand(const Node &node, Location result_home) const {
        int best = -1, best_merit = -1;
        for (int k = 0; k < int(node.inputs().size()); ++k) {
            const Id id = node.operands[k];
            const int merit = is_expendable(id, result_home)
                                  ? 2 + int(values_[id].reg == result_home)
                              : values_[id].reg ? 0
                                                : 1;
            if ((info(node.opcode).tied_operands >> k & 1) && merit > best_merit)
                best = k, best_merit = merit;
        }
        return best;
    }

    bool is_expendable(Id id, Location result_home) const {
        const Whereabouts &value = values_[id];
        return value.reg && value.next_use == never &&
               (value.reg != value.home || value.reg == result_home);
    }

    /// A value with further uses is worth a register, if one is free.
    bool stays_in_memory(const Node &node, Id id) const {
        if (values_[id].reg || uses_mask_register(program_.nodes[id].type, target_)) return false;
        if (std::ranges::count(node.inputs(), id) > 1) return false;
        return values_[id].next_use == never || std::ranges::count(vectors_, no_id) == 0;
    }

    Location in_register(Id id) {
        Whereabouts &value = values_[id];
        if (!value.reg) {
            value.reg = take_register(program_.nodes[id].type);
            holder(value.reg) = id;
            move(program_.nodes[id].type, value.reg, value.memory);
        }
        lock(value.reg);
        return value.reg;
    }

    Location result_register(Id id) {
        if (values_[id].home.is_register()) return values_[id].home;
        // An instruction reads before it writes, so even an operand's register may be taken.
        locked_ = {};
        return take_register(program_.nodes[id].type);
    }

    void define(Id id, Location reg) {
        const Location home = values_[id].home;
        if (home && home != reg) move(program_.nodes[id].type, home, reg);
        if (home.is_register()) return;
        values_[id].reg = reg;
        holder(reg) = id;
        release_if_dead(id);
    }

    void release_if_dead(Id id) {
        Whereabouts &value = values_[id];
        if (value.next_use != never || values_[id].home.is_register()) return;
        if (value.reg) holder(value.reg) = no_id;
        if (value.memory.kind == Location::slot && !values_[id].home)
            dying_slots_.push_back(value.memory.index);
        value = {};
    }

    /// A register that holds nothing, locked until the next node.
    Location take_register(Type type) {
        const bool is_mask = uses_mask_register(type, target_);
        Location best;
        std::pair best_merit{-1, 0};
        for (int index = 0; index < int((is_mask ? masks_ : vectors_).size()); ++index) {
            const Location reg =
                Location::of(is_mask ? Location::mask_register : Location::vector_register, index);
            if (locked_[is_mask] >> index & 1) continue;
            const Id id = holder(reg);
            if (id == no_id) return lock(reg);
            const std::pair merit{values_[id].memory ? 1 : 0, values_[id].next_use};
            if (merit > best_merit) best = reg, best_merit = merit;
        }
        if (!best) throw std::logic_error("too few registers for one instruction");
        evict(best);
        return lock(best);
    }

    void evict(Location reg) {
        const Id id = std::exchange(holder(reg), no_id);
        Whereabouts &value = values_[id];
        if (!value.memory) {
            if (free_slots_.empty()) free_slots_.push_back(result_.slots++);
            value.memory = Location::of(Location::slot, free_slots_.back());
            free_slots_.pop_back();
            move(program_.nodes[id].type, value.memory, reg);
        }
        value.reg = {};
    }

    Location lock(Location reg) {
        if (reg) locked_[reg.kind == Location::mask_register] |= 1U << reg.index;
        return reg;
    }

    Id &holder(Location reg) {
        return (reg.kind == Location::mask_register ? masks_ : vectors_)[reg.index];
    }

    const Program &program_;
    std::span<const Id> block_;
    bool is_tail_;
    const Homes &homes_;
    const Target &target_;

    std::vector<Whereabouts> values_;
    std::vector<std::array<int, 3>> later_uses_; ///< By position: the next use of each operand.
    std::vector<Id> vectors_;                    ///< The value in each register.
    std::vector<Id> masks_;
    std::array<uint32_t, 2> locked_{}; ///< Vector and mask registers that this node needs.
    std::vector<int> free_slots_;
    std::vector<int> dying_slots_;
    int position_ = 0;
    int first_store_ = never;
    AllocatedBlock result_;
};

} // namespace

AllocatedBlock allocate_block(const Program &program, std::span<const Id> block, bool is_tail,
                              const Homes &homes, const Target &target) {
    return BlockAllocator(program, block, is_tail, homes, target).run();
}

} // namespace lanewise::jit
