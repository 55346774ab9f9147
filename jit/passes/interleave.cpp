#include "jit/passes/interleave.h"

#include <algorithm>
#include <numeric>

namespace lanewise::jit {
namespace {

class Interleaver {
public:
    Interleaver(Program &program, std::span<const Id> body, const BodyForm &form)
        : program_(program), body_(body), form_(form), known_(body.empty() ? 0 : body.back() + 1),
          needed_(known_), is_rare_mask_(known_), names_(form.vectors, std::vector<Id>(known_)) {
        for (std::vector<Id> &names : names_) std::iota(names.begin(), names.end(), 0);
    }

    std::vector<Id> run() && {
        mark_needed();
        for (Id id : body_) {
            if (needed_[id] && !writes(id)) copy(id);
            if (is_rare_mask_[id]) join_rare_mask(id);
        }
        for (Id id : body_) {
            if (program_.nodes[id].opcode == Opcode::accumulate)
                accumulate(program_.nodes[id]);
            else if (writes(id))
                copy(id);
        }
        return std::move(order_);
    }

private:
    bool writes(Id id) const { return info(program_.nodes[id].opcode).effect == Effect::write; }

    /// A mask from outside the body stays a blend: it would send whole rows to the careful loop.
    bool is_skipped(const Node &node) const {
        return node.opcode == Opcode::select_rare && !form_.careful &&
               program_.nodes[node.operands[0]].block == node.block;
    }

    /// What the copies must join to learn if any has set `mask`. For `any_bits(a, bits)` that is a,
    /// so that one test serves them all.
    Id joined_for(Id mask) const {
        const Node &test = program_.nodes[mask];
        if (test.opcode != Opcode::int_greater) return mask;
        const Node &masked = program_.nodes[test.operands[0]];
        const Node &zero = program_.nodes[test.operands[1]];
        if (masked.opcode != Opcode::bit_and) return mask;
        const Node &bits = program_.nodes[masked.operands[1]];
        const bool is_any_bits = zero.opcode == Opcode::constant && zero.immediate == 0 &&
                                 bits.opcode == Opcode::constant &&
                                 bits.immediate >> (8 * size_of(bits.type) - 1) == 0;
        return is_any_bits ? masked.operands[0] : mask;
    }

    void mark_needed() {
        for (auto id = body_.rbegin(); id != body_.rend(); ++id) {
            if (!needed_[*id] && !writes(*id)) continue;
            const Node &node = program_.nodes[*id];
            if (!is_skipped(node)) {
                for (Id operand : node.inputs()) needed_[operand] = true;
                continue;
            }
            const Id mask = node.operands[0];
            needed_[joined_for(mask)] = needed_[node.operands[2]] = is_rare_mask_[mask] = true;
            Id &last = last_rare_mask_[is_wide(program_.nodes[mask].type)];
            last = std::max(last, mask);
        }
    }

    Id append(Node node) {
        node.block = program_.nodes[body_.front()].block;
        order_.push_back(Id(program_.nodes.size()));
        program_.nodes.push_back(node);
        return order_.back();
    }

    void copy(Id id) {
        const Node original = program_.nodes[id];
        for (int vector = 0; vector < form_.vectors; ++vector) {
            Node node = original.renamed(names_[vector]);
            node.vector += vector * program_.stages[stage_of(node.block)].vectors_per_step();
            names_[vector][id] = is_skipped(original) ? node.operands[2] : append(node);
        }
    }

    Id either(Id a, Id b) {
        if (a == no_id) return b;
        return append(
            {.opcode = Opcode::bit_or, .type = program_.nodes[b].type, .operands = {a, b, no_id}});
    }

    /// A copy of node `id` that takes `first` for its first operand.
    Id reapply(Id id, Id first) {
        Node node = program_.nodes[id];
        node.operands[0] = first;
        return append(node);
    }

    /// All rare masks of one width are joined, so that one branch serves them.
    void join_rare_mask(Id mask) {
        const Id joined = joined_for(mask);
        Id any = no_id;
        for (const std::vector<Id> &names : names_) any = either(any, names[joined]);
        if (joined != mask) any = reapply(mask, reapply(program_.nodes[mask].operands[0], any));

        const bool wide = is_wide(program_.nodes[mask].type);
        any_rare_[wide] = either(any_rare_[wide], any);
        if (mask == last_rare_mask_[wide])
            append({.opcode = Opcode::leave_if_any, .operands = {any_rare_[wide], no_id, no_id}});
    }

    void accumulate(const Node node) {
        const auto [type, combine, identity] = program_.variables[node.immediate];
        Id total = append({.opcode = Opcode::get, .type = type, .immediate = node.immediate});
        for (const std::vector<Id> &names : names_) {
            Id term = names[node.operands[0]];
            if (form_.tail) {
                const Id active = append({.opcode = Opcode::active_lanes, .type = mask_for(type)});
                const Id rest =
                    append({.opcode = Opcode::constant, .type = type, .immediate = identity});
                term = append(
                    {.opcode = Opcode::select, .type = type, .operands = {active, term, rest}});
            }
            total = append({.opcode = combine, .type = type, .operands = {total, term, no_id}});
        }
        append({.opcode = Opcode::set,
                .operands = {total, no_id, no_id},
                .immediate = node.immediate});
    }

    Program &program_;
    std::span<const Id> body_;
    BodyForm form_;
    size_t known_; ///< Every node that the body mentions has a smaller index.
    std::vector<bool> needed_;
    std::vector<bool> is_rare_mask_;
    std::vector<std::vector<Id>> names_; ///< For each vector, the copy of each node.
    std::array<Id, 2> last_rare_mask_{no_id, no_id};
    std::array<Id, 2> any_rare_{no_id, no_id};
    std::vector<Id> order_;
};

} // namespace

std::vector<Id> interleave(Program &program, std::span<const Id> body, const BodyForm &form) {
    return Interleaver(program, body, form).run();
}

} // namespace lanewise::jit
