#include "expr/reducer.h"

namespace lanewise::expr {
namespace {

jit::Monoid monoid_of(Combine combine) {
    switch (combine) {
    case Combine::sum: return jit::addition;
    case Combine::product: return {[](Value a, Value b) { return a * b; }, identity_of(combine)};
    case Combine::largest:
        return {[](Value a, Value b) { return max(a, b); }, identity_of(combine)};
    default: return {jit::minimum, identity_of(Combine::minimum)};
    }
}

/// A maximum is the minimum of the negatives, negated.
Value mirrored(Combine combine, Value value) {
    return combine == Combine::maximum ? -value : value;
}

} // namespace

Value joined(Combine combine, Value held, Value term) {
    return mirrored(combine,
                    monoid_of(combine).absorb(mirrored(combine, held), mirrored(combine, term)));
}

Reducer::Reducer(jit::Builder &builder, const Step &step, const StepShape &shape)
    : builder_(builder), step_(step), shape_(shape) {
    for (size_t axis = 0; axis < group_weights_.size(); ++axis) {
        if (shape.reduces_bundle[axis]) continue;
        group_weights_[axis] = uint8_t(groups_);
        groups_ *= shape.bundle[axis];
    }
    if (shape.panel > 0 && !shape.reduces_lanes) groups_ = step.positions();
    // The groups are independent chains already.
    ways_ = std::max<int>(shape.ways / int(std::bit_ceil(unsigned(groups_))), 1);
}

int Reducer::group_of(int position) const {
    return shape_.panel > 0 ? position % groups_ : step_.index_of(position, group_weights_);
}

void Reducer::begin_stage(bool has_sum) const {
    builder_.begin_stage({has_sum ? shape_.run * ways_ : 0});
}

Reducer::Pending Reducer::start(Combine combine, const Values &values) const {
    Vectors terms = step_.in_step_order(values).at;
    const jit::Monoid monoid = monoid_of(combine);
    for (Value &term : terms) term = mirrored(combine, term);
    if (const size_t filled = shape_.panel % builder_.lanes(); filled > 0 && shape_.reduces_lanes) {
        Value &last = terms.back();
        const Value lane = builder_.table_bits(last.type(), [](size_t k) { return k; });
        last = select(int_greater(constant_bits(last, filled), lane), last, monoid.identity);
    }

    std::vector<Vectors> groups(groups_);
    for (int position = 0; position < step_.positions(); ++position)
        groups[group_of(position)].push_back(terms[position]);
    // In a bundle, each lane is a row, whose elements would otherwise lie across the lanes.
    const size_t chains = size_t(shape_.ways) * (shape_.panel > 0 ? 1 : builder_.lanes());
    Pending pending{combine, {}, {}};
    for (int group = 0; group < groups_; ++group) {
        const Value partial = pending.partials.emplace_back(fold(monoid, groups[group], chains));
        if (shape_.reduces_steps)
            pending.folds.emplace_back(
                monoid, partial,
                builder_.add_variable(
                    {partial.type(), ways_, shape_.in_memory_order ? groups_ : 1}),
                shape_.in_memory_order ? group : 0, combine == Combine::sum && shape_.run > 0);
    }
    return pending;
}

Values Reducer::finish(Pending pending) const {
    Vectors &totals = pending.partials;
    if (shape_.reduces_steps) {
        std::ranges::transform(pending.folds, totals.begin(), &jit::RowFold::lane_totals);
        if (shape_.in_memory_order) totals = to_columns(totals);
    }
    for (Value &total : totals) {
        if (shape_.reduces_lanes)
            total = fold_lanes(monoid_of(pending.combine), total,
                               shape_.panel > 0 ? shape_.panel : builder_.lanes());
        total = mirrored(pending.combine, total);
    }
    Vectors results(step_.positions());
    for (int position = 0; position < step_.positions(); ++position)
        results[position] = totals[group_of(position)];
    return {results, shape_.in_memory_order && !shape_.reduces_steps};
}

} // namespace lanewise::expr
