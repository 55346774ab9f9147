#include "jit/ir/fold.h"

#include <limits>

namespace lanewise::jit {

Value add_term(Value chain, Value term) {
    const Node node = term.builder->node(term);
    const auto operand = [&](int k) { return Value{term.builder, node.operands[k]}; };
    if (node.opcode == Opcode::mul) return fma(operand(0), operand(1), chain);
    // The lanes that pad a vector must not change how the others round.
    if (node.opcode == Opcode::select && operand(2).id == constant(term, addition.identity).id)
        return select(operand(0), add_term(chain, operand(1)), chain);
    return chain + term;
}

Value fold(const Monoid &monoid, std::vector<Value> terms, size_t chains) {
    for (auto *join = monoid.absorb; terms.size() > 1; chains /= 2, join = monoid.combine) {
        for (size_t k = chains; k < terms.size(); ++k)
            terms[k % chains] = join(terms[k % chains], terms[k]);
        terms.resize(std::min(terms.size(), chains));
    }
    return terms[0];
}

Value fold_lanes(const Monoid &monoid, Value value, int count) {
    Builder &builder = *value.builder;
    for (int distance = builder.lanes() / 2; distance > 0; distance /= 2)
        if (distance < count)
            value = monoid.combine(
                value, builder.emit(Opcode::swap_lanes, value.type(), {value}, distance));
    return value;
}

Compensated Compensated::plus(Value term) const {
    const Value next = sum + term;
    const Value term_taken = next - sum;
    const Value sum_taken = next - term_taken;
    return {next, error + ((sum - sum_taken) + (term - term_taken))};
}

Value Compensated::total() const {
    return sum + select(abs(error) < std::numeric_limits<double>::infinity(), error, 0);
}

RowFold::RowFold(const Monoid &monoid, Value term, int variable, int vector, bool is_compensated)
    : monoid_(monoid), builder_(*term.builder), chains_(variable) {
    const Block body = builder_.block();
    builder_.set(chains_, monoid.absorb(builder_.get(chains_), term), vector);

    builder_.move_to(setup_block(stage_of(body)));
    clear_chains();
    if (is_compensated) {
        sum_ = builder_.add_variable({term.type()});
        error_ = builder_.add_variable({term.type()});
        builder_.set(sum_, constant(term, 0));
        builder_.set(error_, constant(term, 0));

        builder_.move_to(flush_block(stage_of(body)));
        const Compensated next = runs().plus(fold_chains());
        builder_.set(sum_, next.sum);
        builder_.set(error_, next.error);
        clear_chains();
    }
    builder_.move_to(body);
}

void RowFold::clear_chains() const {
    const auto [type, ways, width] = builder_.variable(chains_);
    for (int way = 0; way < ways; ++way)
        builder_.set(chains_ + way, builder_.constant(type, monoid_.identity));
}

/// The queue may have turned any number of times, which halving does not notice.
Value RowFold::fold_chains() const {
    std::vector<Value> chains(builder_.variable(chains_).ways);
    for (int way = 0; way < int(chains.size()); ++way) chains[way] = builder_.get(chains_ + way);
    return fold(monoid_, chains, chains.size());
}

Compensated RowFold::runs() const { return {builder_.get(sum_), builder_.get(error_)}; }

Value RowFold::lane_totals() const { return sum_ < 0 ? fold_chains() : runs().total(); }

} // namespace lanewise::jit
