#include "expr/step.h"

#include "core/integers.h"

namespace lanewise::expr {

jit::Format format_of(uint8_t type) {
    using enum jit::Format;
    return std::array{f32, f64, bf16, f16, boolean, byte}[type - LW_F32];
}

Step::Step(jit::Builder &builder, const KernelSpec &spec, int parameter_count)
    : builder_(builder), spec_(spec), shape_(spec.head.step),
      compute_(format_of(spec.head.compute_type)),
      positions_(shape_.panel > 0 ? int(ceil_div(shape_.panel, builder.lanes()))
                                  : shape_.bundle_size()) {
    static_assert(int(Access::scalar) == int(jit::Access::scalar), "they are in the same order");
    for (const KernelSpec::Operand &operand : spec.operands) {
        const jit::Type type = type_of(format_of(operand.type));
        const int width =
            operand.role == Role::parameters ? parameter_count : spec.width_of(operand);
        builder.add_stream(operand.access == Access::stretched
                               ? jit::Stream{type, jit::Access::repeated, builder.lanes()}
                               : jit::Stream{type, jit::Access(operand.access), width});
    }
}

int Step::index_of(int position, const PerBundleAxis &weights) const {
    int index = 0;
    for (size_t axis = 0; axis < weights.size(); position /= shape_.bundle[axis++])
        index += position % shape_.bundle[axis] * weights[axis];
    return index;
}

bool Step::lies_in_order(const KernelSpec::Operand &operand) const {
    if (operand.access == Access::panel || operand.access == Access::repeated) return true;
    if (!shape_.in_memory_order || operand.access != Access::contiguous) return false;
    for (int position = 0; position < positions_; ++position)
        if (index_of(position, operand.weights) != position) return false;
    return true;
}

Vectors Step::load(int index) const {
    const KernelSpec::Operand &operand = spec_.operands[index];
    Vectors own(builder_.stream(index).vectors(builder_.lanes()));
    for (size_t k = 0; k < own.size(); ++k)
        own[k] = convert(builder_.load(index, int(k)), format_of(operand.type), compute_);
    if (lies_in_order(operand)) return own;
    if (operand.access == Access::stretched)
        return {builder_.emit(jit::Opcode::permute, own[0].type(),
                              {load(spec_.find(Role::lanes))[0], own[0]})};

    if (operand.access == Access::contiguous || operand.access == Access::tile)
        own = to_columns(own);
    Vectors values(positions_);
    for (int position = 0; position < positions_; ++position)
        values[position] = own[index_of(position, operand.weights)];
    return shape_.in_memory_order && advances(operand.access) ? to_rows(values) : values;
}

void Step::store(int index, const Vectors &values, jit::Narrowing narrowing) const {
    const KernelSpec::Operand &operand = spec_.operands[index];
    const bool is_in_rows = shape_.in_memory_order && advances(operand.access);
    Vectors own = is_in_rows ? beside_moving(values) : values;
    if (!lies_in_order(operand)) {
        const Vectors by_position = is_in_rows ? to_columns(own) : own;
        // The columns that a narrow tile lacks are never stored.
        own.assign(builder_.stream(index).vectors(builder_.lanes()), by_position[0]);
        for (int position = positions_; position-- > 0;)
            own[index_of(position, operand.weights)] = by_position[position];
        if (operand.access == Access::contiguous || operand.access == Access::tile)
            own = to_rows(own);
    }
    for (size_t k = 0; k < own.size(); ++k)
        builder_.store(index, convert(own[k], compute_, format_of(operand.type), narrowing),
                       int(k));
}

Vectors Step::beside_moving(const Vectors &values) const {
    const bool is_one_value = std::ranges::count(values, values[0].id, &Value::id) == positions_;
    return !shape_.in_memory_order || moves(values) || is_one_value ? values : to_rows(values);
}

} // namespace lanewise::expr
