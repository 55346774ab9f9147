#include "jit/passes/interleave.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace lanewise::jit {
namespace {

/// Each copy runs this many nodes behind the one before. That mixes instructions for different
/// pipes, and keeps few masks alive at once.
constexpr int lag = 2;

class Interleaver {
public:
    Interleaver(Program &program, std::span<const Id> body, const BodyForm &form)
        : program_(program), body_(body), form_(form), known_(body.empty() ? 0 : body.back() + 1),
          needed_(known_), is_recurrent_(known_), is_rare_mask_(known_),
          names_(form.vectors, std::vector<Id>(known_)) {
        for (std::vector<Id> &names : names_) std::iota(names.begin(), names.end(), 0);
    }

    std::vector<Id> run() && {
        mark_recurrent();
        mark_needed();
        for (Id id : body_) {
            if (needed_[id] && !is_recurrent_[id] && !writes(id)) copy(id);
            if (is_rare_mask_[id]) join_rare_mask(id);
        }
        sort_by_time();
        for (int vector = 0; vector < form_.vectors; ++vector)
            for (Id id : body_)
                if (is_recurrent_[id] && (needed_[id] || writes(id))) recur(id, vector);
        for (Id id : body_) {
            if (program_.nodes[id].opcode != Opcode::store) continue;
            is_stored_in_pairs(id) ? store_in_pairs(id) : copy(id);
        }
        return std::move(order_);
    }

private:
    bool writes(Id id) const { return info(program_.nodes[id].opcode).effect == Effect::write; }

    bool has_recurrent_input(const Node &node) const {
        return std::ranges::any_of(node.inputs(), [&](Id id) { return is_recurrent_[id]; });
    }

    /// What passes through a variable cannot run in lock-step.
    void mark_recurrent() {
        for (Id id : body_) {
            const Node &node = program_.nodes[id];
            is_recurrent_[id] = node.opcode == Opcode::get || node.opcode == Opcode::set ||
                                (node.opcode != Opcode::store && has_recurrent_input(node));
        }
    }

    /// A mask from outside the body stays a blend: it would send whole rows to the careful loop.
    bool is_skipped(const Node &node) const {
        return node.opcode == Opcode::select_rare && !form_.careful && !has_recurrent_input(node) &&
               program_.nodes[node.operands[0]].block == node.block;
    }

    /// How to learn if any copy has set a mask: by joining their `joined` with `opcode`, and then
    /// applying the nodes from there to the mask, once.
    struct Join {
        Id joined;
        Opcode opcode = Opcode::bit_or;
    };

    Join join_for(Id mask) const {
        const Node &test = program_.nodes[mask];
        if (test.opcode != Opcode::int_greater) return {mask};
        const Node &tested = program_.nodes[test.operands[0]];
        const Node &bound = program_.nodes[test.operands[1]];
        if (bound.opcode != Opcode::constant) return {mask};
        if (tested.opcode == Opcode::bit_and && bound.immediate == 0) {
            const Node &bits = program_.nodes[tested.operands[1]];
            if (bits.opcode == Opcode::constant &&
                bits.immediate >> (8 * size_of(bits.type) - 1) == 0)
                return {tested.operands[0]};
        }
        // AVX2 has no maximum of 64-bit integers.
        return tested.type == Type::f32 ? Join{test.operands[0], Opcode::int_max} : Join{mask};
    }

    /// What a store writes in this form of the body.
    const Node &stored_by(Id store) const {
        const Node &value = program_.nodes[program_.nodes[store].operands[0]];
        const bool is_hot = value.block == program_.nodes[store].block && is_skipped(value);
        return is_hot ? program_.nodes[value.operands[2]] : value;
    }

    /// One conversion and one store can serve two copies of a bf16 result.
    bool is_stored_in_pairs(Id id) const {
        const Node &node = program_.nodes[id];
        if (node.opcode != Opcode::store || form_.vectors % 2 != 0) return false;
        const Opcode narrowing = stored_by(id).opcode;
        const Stream &stream = program_.streams[node.immediate];
        return (narrowing == Opcode::gather_halves || narrowing == Opcode::to_bf16_flushing) &&
               stream.access == Access::contiguous && stream.width == 1;
    }

    void mark_needed() {
        for (auto id = body_.rbegin(); id != body_.rend(); ++id) {
            if (!needed_[*id] && !writes(*id)) continue;
            const bool is_paired = is_stored_in_pairs(*id);
            const Node &node = program_.nodes[is_paired ? program_.nodes[*id].operands[0] : *id];
            if (is_paired)
                for (Id operand : stored_by(*id).inputs()) needed_[operand] = true;
            if (!is_skipped(node)) {
                for (Id operand : node.inputs()) needed_[operand] = true;
                continue;
            }
            const Id mask = node.operands[0];
            needed_[join_for(mask).joined] = is_rare_mask_[mask] = true;
            if (!is_paired) needed_[node.operands[2]] = true;
            Id &last = last_rare_mask_[is_wide(program_.nodes[mask].type)];
            last = std::max(last, mask);
        }
    }

    /// Until this, the nodes are in the order of their ids.
    void sort_by_time() {
        if (order_.empty()) return;
        std::ranges::stable_sort(order_, {},
                                 [&, first = order_.front()](Id id) { return times_[id - first]; });
    }

    /// The node runs at `time`, or as soon after that as its operands are there.
    Id append(Node node, int time = 0) {
        const Id first = Id(program_.nodes.size() - times_.size());
        for (Id operand : node.inputs())
            if (operand >= first) time = std::max(time, times_[operand - first]);
        times_.push_back(time);
        node.block = program_.nodes[body_.front()].block;
        order_.push_back(Id(program_.nodes.size()));
        program_.nodes.push_back(node);
        return order_.back();
    }

    void copy(Id id) {
        const Node original = program_.nodes[id];
        for (int vector = 0; vector < form_.vectors; ++vector) {
            Node node = original.renamed(names_[vector]);
            node.copy = uint8_t(vector);
            names_[vector][id] =
                is_skipped(original) ? node.operands[2] : append(node, step_ + vector * lag);
        }
        if (!is_skipped(original)) ++step_;
    }

    Id either(Id a, Id b, Opcode opcode = Opcode::bit_or) {
        if (a == no_id) return b;
        return append(
            {.opcode = opcode, .type = program_.nodes[b].type, .operands = {a, b, no_id}});
    }

    /// A copy of node `id` that takes `first` for its first operand.
    Id reapply(Id id, Id first) {
        Node node = program_.nodes[id];
        node.operands[0] = first;
        return append(node);
    }

    /// All rare masks of one width are joined, so that one branch serves them.
    void join_rare_mask(Id mask) {
        const auto [joined, opcode] = join_for(mask);
        Id any = no_id;
        for (const std::vector<Id> &names : names_) any = either(any, names[joined], opcode);
        const Id tested = program_.nodes[mask].operands[0];
        if (joined != mask) any = reapply(mask, joined == tested ? any : reapply(tested, any));

        const bool wide = is_wide(program_.nodes[mask].type);
        any_rare_[wide] = either(any_rare_[wide], any);
        if (mask == last_rare_mask_[wide])
            append({.opcode = Opcode::leave_if_any, .operands = {any_rare_[wide], no_id, no_id}});
    }

    void store_in_pairs(Id id) {
        Node store = program_.nodes[id];
        const auto [wide, indices, unused] = stored_by(id).operands;
        for (int vector = 0; vector < form_.vectors; vector += 2) {
            const Id lower = names_[vector][wide], upper = names_[vector + 1][wide];
            Node pair{.opcode = Opcode::gather_pair,
                      .type = Type::f32,
                      .operands = {lower, indices, upper}};
            if (indices == no_id)
                pair = {.opcode = Opcode::round_pair,
                        .type = Type::f32,
                        .operands = {lower, upper, no_id}};
            store.copy = uint8_t(vector);
            store.operands[0] = append(pair);
            append(store);
        }
    }

    /// What a way of a variable holds now. It is read from there when it is first needed.
    Id held(uint64_t variable, int way) {
        const auto [type, ways, width] = program_.variables[variable];
        const uint64_t index = variable + (turns_[variable] + way) % ways;
        const auto [entry, is_new] = held_.try_emplace(index);
        if (is_new)
            entry->second = append({.opcode = Opcode::get, .type = type, .immediate = index});
        return entry->second;
    }

    void recur(Id id, int vector) {
        const Node node = program_.nodes[id].renamed(names_[vector]);
        const uint64_t variable = node.immediate;
        if (node.opcode != Opcode::set) {
            names_[vector][id] = node.opcode == Opcode::get ? held(variable, 0) : append(node);
            return;
        }
        const auto [type, ways, width] = program_.variables[variable];
        Id next = node.operands[0];
        if (form_.tail) {
            const Id old = held(variable, 0);
            const Id active = append({.opcode = Opcode::active_lanes,
                                      .type = mask_for(type),
                                      .vector = node.vector,
                                      .immediate = uint64_t(width)});
            next =
                append({.opcode = Opcode::select, .type = type, .operands = {active, next, old}});
        }
        held_[variable + turns_[variable]++ % ways] = next;
        if (vector + 1 < form_.vectors) return;
        for (int way = 0; way < ways; ++way) held(variable, way);
        for (int way = 0; way < ways; ++way)
            append({.opcode = Opcode::set,
                    .operands = {held(variable, way), no_id, no_id},
                    .immediate = variable + way});
    }

    Program &program_;
    std::span<const Id> body_;
    BodyForm form_;
    size_t known_; ///< Every node that the body mentions has a smaller index.
    std::vector<bool> needed_;
    std::vector<bool> is_recurrent_;
    std::vector<bool> is_rare_mask_;
    std::vector<std::vector<Id>> names_; ///< For each vector, the copy of each node.
    std::array<Id, 2> last_rare_mask_{no_id, no_id};
    std::array<Id, 2> any_rare_{no_id, no_id};
    std::map<uint64_t, Id> held_;   ///< By the variable that a way started in.
    std::map<uint64_t, int> turns_; ///< How often each variable has been set.
    std::vector<Id> order_;
    std::vector<int> times_; ///< Of the new nodes.
    int step_ = 0;
};

} // namespace

std::vector<Id> interleave(Program &program, std::span<const Id> body, const BodyForm &form) {
    return Interleaver(program, body, form).run();
}

} // namespace lanewise::jit
