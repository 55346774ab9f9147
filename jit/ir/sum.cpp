#include "jit/ir/sum.h"

#include <limits>

namespace lanewise::jit {

Compensated Compensated::plus(Value term) const {
    const Value next = sum + term;
    const Value term_taken = next - sum;
    const Value sum_taken = next - term_taken;
    return {next, error + ((sum - sum_taken) + (term - term_taken))};
}

Value Compensated::total() const {
    return sum + select(abs(error) < std::numeric_limits<double>::infinity(), error, 0);
}

Value sum_of_lanes(Value value) {
    Builder &builder = *value.builder;
    for (int distance = builder.lanes() / 2; distance > 0; distance /= 2)
        value = value + builder.emit(Opcode::swap_lanes, value.type(), {value}, distance);
    return value;
}

RowSum::RowSum(Value term, const Stage &stage)
    : builder_(*term.builder), run_(builder_.add_variable({term.type()})) {
    const Block body = builder_.block();
    const Value zero = constant(term, 0);
    builder_.accumulate(run_, term);

    builder_.move_to(setup_block(stage_of(body)));
    builder_.set(run_, zero);
    if (stage.run > 0) {
        sum_ = builder_.add_variable({term.type()});
        error_ = builder_.add_variable({term.type()});
        builder_.set(sum_, zero);
        builder_.set(error_, zero);

        builder_.move_to(flush_block(stage_of(body)));
        const Compensated next = runs().plus(builder_.get(run_));
        builder_.set(sum_, next.sum);
        builder_.set(error_, next.error);
        builder_.set(run_, zero);
    }
    builder_.move_to(body);
}

Compensated RowSum::runs() const { return {builder_.get(sum_), builder_.get(error_)}; }

Value RowSum::lane_totals() const { return sum_ < 0 ? builder_.get(run_) : runs().total(); }

} // namespace lanewise::jit
