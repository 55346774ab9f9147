#include "expr/step.h"

#include "core/integers.h"

namespace lanewise::expr {

namespace {

bool holds_rows(Access access) { return access == Access::contiguous || access == Access::tile; }

} // namespace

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
    if (is_of_panels(operand.access)) return true;
    if (!shape_.in_memory_order || operand.access != Access::contiguous || operand.padding > 0)
        return false;
    for (int position = 0; position < positions_; ++position)
        if (index_of(position, operand.weights) != position) return false;
    return true;
}

Vectors Step::load_vectors(int index) const {
    Vectors vectors(builder_.stream(index).vectors(builder_.lanes()));
    for (size_t k = 0; k < vectors.size(); ++k)
        vectors[k] =
            convert(builder_.load(index, int(k)), format_of(spec_.operands[index].type), compute_);
    return vectors;
}

void Step::store_vectors(int index, const Vectors &vectors, jit::Narrowing narrowing) const {
    for (size_t k = 0; k < vectors.size(); ++k)
        builder_.store(
            index, convert(vectors[k], compute_, format_of(spec_.operands[index].type), narrowing),
            int(k));
}

Vectors Step::load_columns(int index) const {
    const Vectors vectors = load_vectors(index);
    return holds_rows(spec_.operands[index].access) ? to_columns(vectors) : vectors;
}

void Step::store_columns(int index, Vectors columns, jit::Narrowing narrowing) const {
    // The columns that a narrow tile lacks are never stored.
    columns.resize(builder_.stream(index).vectors(builder_.lanes()), Value(columns[0]));
    store_vectors(index, holds_rows(spec_.operands[index].access) ? to_rows(columns) : columns,
                  narrowing);
}

Values Step::load(int index) const {
    const KernelSpec::Operand &operand = spec_.operands[index];
    if (lies_in_order(operand)) return {load_vectors(index), shape_.in_memory_order};
    const Vectors own = load_columns(index);
    if (operand.access == Access::stretched)
        return everywhere(builder_.emit(jit::Opcode::permute, own[0].type(),
                                        {load_vectors(spec_.find(Role::lanes))[0], own[0]}));

    Vectors values(positions_);
    for (int position = 0; position < positions_; ++position)
        values[position] = own[index_of(position, operand.weights)];
    return shape_.in_memory_order && advances(operand.access) ? Values{to_rows(values), true}
                                                              : Values{values};
}

void Step::store(int index, const Values &values, jit::Narrowing narrowing) const {
    const KernelSpec::Operand &operand = spec_.operands[index];
    if (lies_in_order(operand)) return store_vectors(index, in_step_order(values).at, narrowing);
    const Vectors by_position = values.in_rows ? to_columns(values.at) : values.at;
    Vectors own(spec_.width_of(operand), constant(by_position[0], 0));
    for (int position = positions_; position-- > 0;)
        own[index_of(position, operand.weights)] = by_position[position];
    store_columns(index, own, narrowing);
}

Values Step::in_step_order(const Values &values) const {
    if (!shape_.in_memory_order || values.in_rows) return values;
    // What is not in rows stands still along the row, and so is the same in all lanes.
    const bool is_one_value =
        std::ranges::count(values.at, values.at[0].id, &Value::id) == positions_;
    return {is_one_value ? values.at : to_rows(values.at), true};
}

} // namespace lanewise::expr
