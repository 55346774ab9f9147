#include "primitives/definition.h"

#include "core/error.h"

#include <cmath>
#include <cstring>
#include <fmt/ranges.h>

namespace lanewise::primitives {

std::string Name::operator*() const {
    return index < 0 ? text : fmt::format("{}[{}]", text, index);
}

std::span<const TensorDesc> checked_array(const TensorDesc *descs, int count, const char *name) {
    if (count < 1) invalid("count is {}; it must be at least 1", count);
    if (count > LW_MAX_TENSORS)
        unsupported("count is {}, but the limit is {}", count, LW_MAX_TENSORS);
    return {&required(descs, name), size_t(count)};
}

Definition::Definition(const char *operation, const char *direction)
    : operation(operation), direction(direction) {
    slots.reserve(8);
}

void Definition::declare(Name name, const TensorDesc *desc, Need need) {
    // One descriptor often serves several slots.
    const auto same =
        name.index < 0 ? std::ranges::find(slots, desc, &Argument::desc) : slots.end();
    const auto twin = size_t(same - slots.begin());
    Argument &slot = slots.emplace_back(name, desc);
    if (!desc && need == Need::optional) return;
    if (required(desc, name.text).type == LW_F64) compute_type_ = LW_F64;
    slot.footprint = twin + 1 < slots.size() ? slots[twin].footprint
                     : name.index < 0        ? validate(*desc, name.text)
                                             : validate(*desc, *name);
}

void Definition::input(Name name, const TensorDesc *desc, Need need) {
    declare(name, desc, need);
    ++input_slots;
}

void Definition::output(Name name, const TensorDesc *desc, Need need) {
    declare(name, desc, need);
    if (desc)
        name.index < 0 ? validate_writable(*desc, name.text) : validate_writable(*desc, *name);
}

void Definition::require_same_shape(size_t slot, size_t as_slot) const {
    if (slots[slot].desc && !std::ranges::equal(dims(slot), dims(as_slot)))
        invalid("{} has dims {}, but {} has {}; they must be equal", *slots[slot].name, dims(slot),
                *slots[as_slot].name, dims(as_slot));
}

int Definition::checked_axis(int axis, size_t slot, const char *name) const {
    const int rank = slots[slot].desc->rank;
    if (axis < -rank || axis >= rank)
        invalid("{} is {}, but {} has rank {}", name, axis, *slots[slot].name, rank);
    return axis < 0 ? axis + rank : axis;
}

double Definition::rounded(double value) const {
    // GCC 12's vectoriser drops a pair of these roundings, unless they are volatile.
    const volatile auto single = float(value);
    return compute_type_ == LW_F64 ? value : single;
}

plan::Tensor Definition::temporary(size_t like_slot, unsigned flat_axes) {
    return schedule_.temporary(*slots[like_slot].desc, compute_type_, flat_axes);
}

void Definition::begin_pass(std::span<const int64_t> shape) {
    if (!schedule_.passes.empty() && !pass().is_shortcut) set_outputs_aside(/*is_last=*/false);
    schedule_.passes.emplace_back(shape, compute_type_);
    pass().problem.work.parameters = {parameter_buffer,
                                      int64_t(parameters.size()) * parameter_bytes};
}

/// An output that may be an input's memory is written once no pass is left to read that. The last
/// pass has read each element by the time it writes it, unless the two lie on different axes.
void Definition::set_outputs_aside(bool is_last) {
    plan::Problem &problem = pass().problem;
    for (plan::Tensor &output : std::span(problem.tensors).subspan(problem.input_count)) {
        const auto may_be_it = [&](const TensorDesc *input) {
            return input && same_placement(*input, *output.desc);
        };
        const auto is_crossed = [&](const plan::Tensor &input) {
            return input.first_axis != output.first_axis && may_be_it(input.desc);
        };
        const bool is_at_risk =
            is_last ? std::ranges::any_of(std::span(problem.tensors).first(problem.input_count),
                                          is_crossed)
                    : std::ranges::any_of(std::span(slots).first(input_slots), may_be_it,
                                          &Argument::desc);
        if (output.pointer.buffer < first_slot_buffer || !is_at_risk) continue;
        const plan::Tensor aside = schedule_.temporary(*output.desc, output.desc->type);
        late_copies_.emplace_back(aside, plan::Tensor{output.desc, 0, output.pointer});
        output = {aside.desc, output.first_axis, aside.pointer};
    }
}

runtime::Schedule &Definition::finish() {
    if (!schedule_.passes.empty() && pass().problem.result_count > 0)
        set_outputs_aside(/*is_last=*/true);
    for (const auto &[from, to] : late_copies_) copy(shape(*to.desc), from, to);
    return schedule_;
}

int64_t Definition::reduce_over(unsigned axes) {
    plan::Problem &problem = pass().problem;
    InplaceVector<int64_t, max_rank> row;
    for (size_t axis = 0; axis < problem.shape.size(); ++axis) {
        if ((axes >> axis & 1) == 0 || problem.shape[axis] == 1) continue;
        problem.reduced_axes |= 1U << axis;
        row.push_back(problem.shape[axis]);
    }
    return product(row);
}

Term Definition::read(const plan::Tensor &tensor) {
    auto &[problem, graph, is_shortcut] = pass();
    problem.tensors.push_back(tensor);
    ++problem.input_count;
    return {&graph, graph.input()};
}

Term Definition::parameter(double value) {
    // Without its payload, a NaN is one that bf16 can hold, which rounding may rely on.
    if (std::isnan(value)) value = std::numeric_limits<double>::quiet_NaN();
    const auto single = float(value);
    std::byte *const bytes = parameters.emplace_back().data();
    compute_type_ == LW_F64 ? std::memcpy(bytes, &value, sizeof value)
                            : std::memcpy(bytes, &single, sizeof single);
    expr::Graph &graph = pass().graph;
    return {&graph, graph.parameter(graph.parameter_count())};
}

void Definition::write(const plan::Tensor &tensor, Term value) {
    pass().problem.tensors.push_back(tensor);
    pass().graph.output(value.id);
}

void Definition::write_result(const plan::Tensor &tensor, Term value) {
    write(tensor, value);
    ++pass().problem.result_count;
}

void Definition::write_sum(const plan::Tensor &tensor, Term term) {
    const std::span shape = pass().problem.shape;
    unsigned axes = 0;
    for (int axis = 0; axis < int(shape.size()); ++axis)
        axes |= unsigned(own_axis(tensor, shape, axis) < 0) << axis;
    reduce_over(axes);
    write_result(tensor, sum(term));
}

void Definition::write_column_sum(const plan::Tensor &tensor, Term term) {
    write(tensor, term);
    ++pass().problem.column_sum_count;
}

void Definition::copy(std::span<const int64_t> shape, const plan::Tensor &from,
                      const plan::Tensor &to) {
    schedule_.passes.push_back(runtime::Pass::copy(shape, from, to));
}

} // namespace lanewise::primitives
