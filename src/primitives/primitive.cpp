#include "primitives/primitive.h"

#include "core/error.h"

#include <cstring>

namespace lanewise::primitives {

Primitive::Primitive(const Definition &definition)
    : input_slots_(definition.input_slots),
      executable_(definition.problem, definition.graph, definition.first_pass.get()) {
    for (const auto &[name, desc, footprint] : definition.slots) {
        const bool is_output = slots_.size() >= input_slots_;
        Slot &slot = slots_.push_back(
            {name, footprint, footprint.begin != footprint.end, desc != nullptr, 0});
        for (size_t k = 0; desc && is_output && k < input_slots_; ++k)
            if (const TensorDesc *input = definition.slots[k].desc;
                input == desc || same_placement(*input, *desc))
                slot.may_alias |= 1U << k;
    }
    for (size_t k = 0; k < definition.parameters.size(); ++k) {
        const double value = definition.parameters[k];
        const auto single = float(value);
        if (definition.compute_type() == LW_F64)
            std::memcpy(parameters_[k].data(), &value, sizeof value);
        else
            std::memcpy(parameters_[k].data(), &single, sizeof single);
    }
}

void Primitive::execute(const void *const *inputs, int input_count, void *const *outputs,
                        int output_count, int max_threads) const {
    const size_t input_slots = input_slots_, slots = slots_.size();
    if (!inputs || !outputs || size_t(input_count) != input_slots ||
        size_t(output_count) != slots - input_slots)
        refuse_arrays(inputs, input_count, output_count);

    runtime::Buffers buffers;
    buffers[parameter_buffer] = runtime::address_of(parameters_.data());
    std::array<uintptr_t, max_operands> begins, ends;
    const auto bind = [&](size_t k, const void *pointer) {
        if (pointer ? !slots_[k].allows_pointer : slots_[k].needs_pointer) refuse_pointer(k);
        buffers[first_slot_buffer + k] = runtime::address_of(pointer);
        begins[k] = uintptr_t(pointer) + slots_[k].footprint.begin;
        ends[k] = uintptr_t(pointer) + slots_[k].footprint.end;
    };
    for (size_t k = 0; k < input_slots; ++k) bind(k, inputs[k]);
    for (size_t k = input_slots; k < slots; ++k) {
        bind(k, outputs[k - input_slots]);
        for (size_t other = 0; other < k; ++other)
            if (begins[k] < ends[other] && begins[other] < ends[k])
                check_overlap(k, other, begins[k] == begins[other]);
    }
    executable_.run(buffers, max_threads);
}

/// Tensors with gaps may interleave, which byte ranges cannot tell from overlapping unless both
/// start at one byte.
void Primitive::check_overlap(size_t output, size_t other, bool same_start) const {
    if (same_start && (slots_[output].may_alias >> other & 1)) return;
    if (!slots_[output].needs_pointer || !slots_[other].needs_pointer) return;
    if (same_start || (slots_[output].footprint.is_dense && slots_[other].footprint.is_dense))
        invalid("{} overlaps {}; an output may share memory only with an input that has the same "
                "address, shape, layout and element size",
                slots_[output].name, slots_[other].name);
}

void Primitive::refuse_arrays(const void *inputs, int input_count, int output_count) const {
    const auto check = [&](const char *kind, int count, size_t first, size_t last) {
        std::vector<const char *> names;
        for (size_t k = first; k < last; ++k) names.push_back(slots_[k].name);
        if (count != int(names.size()))
            invalid("{}_count is {}, but this primitive takes {}: {}", kind, count, names.size(),
                    fmt::join(names, ", "));
    };
    check("input", input_count, 0, input_slots_);
    check("output", output_count, input_slots_, slots_.size());
    invalid("{} is NULL", inputs ? "outputs" : "inputs");
}

void Primitive::refuse_pointer(size_t slot) const {
    if (slots_[slot].needs_pointer) invalid("the pointer for {} is NULL", slots_[slot].name);
    invalid("{} was left out at creation, so its pointer must be NULL", slots_[slot].name);
}

} // namespace lanewise::primitives
