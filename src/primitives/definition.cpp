#include "primitives/definition.h"

#include "core/error.h"

#include <cmath>
#include <fmt/ranges.h>
#include <utility>

namespace lanewise::primitives {
namespace {

constexpr TensorDesc scalar_of(DataType type) {
    TensorDesc desc{};
    desc.type = type;
    return desc;
}

constexpr TensorDesc f32_scalar = scalar_of(LW_F32), f64_scalar = scalar_of(LW_F64);

} // namespace

void Definition::declare(const char *name, const TensorDesc &desc) {
    // One descriptor often serves several slots.
    const Argument *same = std::ranges::find(slots, &desc, &Argument::desc);
    slots.push_back({name, &desc, same == slots.end() ? validate(desc, name) : same->footprint});
    if (desc.type == LW_F64) problem.compute_type = LW_F64;
}

void Definition::input(const char *name, const TensorDesc *desc) {
    declare(name, required(desc, name));
    if (input_slots++ == 0) problem.shape = shape(*desc);
}

void Definition::output(const char *name, const TensorDesc *desc, bool is_optional) {
    if (!desc && is_optional) {
        slots.push_back({name, nullptr, {}});
        return;
    }
    declare(name, required(desc, name));
    validate_writable(*desc, name);
}

void Definition::require_same_shape(size_t slot, size_t as_slot) const {
    const Argument &tensor = slots[slot], &model = slots[as_slot];
    if (tensor.desc && !std::ranges::equal(shape(*tensor.desc), shape(*model.desc)))
        invalid("{} has dims {}, but {} has {}; they must be equal", tensor.name,
                shape(*tensor.desc), model.name, shape(*model.desc));
}

void Definition::use(size_t slot, int first_axis) {
    problem.tensors.push_back({slots[slot].desc, first_axis, {first_slot_buffer + int(slot)}});
}

expr::NodeId Definition::read(size_t slot, int first_axis) {
    use(slot, first_axis);
    ++problem.input_count;
    return graph.input();
}

expr::NodeId Definition::parameter(double value) {
    problem.tensors.push_back({compute_type() == LW_F64 ? &f64_scalar : &f32_scalar,
                               0,
                               {parameter_buffer, int64_t(parameters.size() * sizeof(double))}});
    // Without its payload, a NaN is one that bf16 can hold, which rounding may rely on.
    parameters.push_back(std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value);
    ++problem.input_count;
    return graph.parameter();
}

void Definition::write(size_t slot, expr::NodeId value, int first_axis) {
    use(slot, first_axis);
    graph.output(value);
}

void Definition::write_sum(size_t slot, expr::NodeId value, int first_axis) {
    write(slot, value, first_axis);
    problem.sums_last_output = true;
}

void Definition::end_first_pass() {
    const plan::Problem next{.shape = problem.shape, .tensors = {}, .compute_type = compute_type()};
    first_pass = std::make_unique<runtime::Pass>(
        runtime::Pass{std::exchange(problem, next), std::exchange(graph, {})});
}

} // namespace lanewise::primitives
