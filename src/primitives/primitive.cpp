#include "primitives/primitive.h"

#include "core/error.h"

#include <cstring>

namespace lanewise::primitives {

Primitive::Primitive(const Definition &definition)
    : input_slots_(definition.input_slots), sources_(definition.sources),
      executable_(definition.problem, definition.graph) {
    for (const auto &[name, desc, footprint] : definition.slots) {
        const bool is_output = slots_.size() >= input_slots_;
        Slot &slot = slots_.push_back({name, footprint, desc != nullptr, 0});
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

void Primitive::check_counts(const void *inputs, int input_count, const void *outputs,
                             int output_count) const {
    const auto check = [&](const char *kind, const void *array, int count, size_t first,
                           size_t last) {
        if (count != int(last - first)) {
            std::vector<const char *> names;
            for (size_t k = first; k < last; ++k) names.push_back(slots_[k].name);
            invalid("{}_count is {}, but this primitive takes {}: {}", kind, count, names.size(),
                    fmt::join(names, ", "));
        }
        if (!array) invalid("{}s is NULL", kind);
    };
    check("input", inputs, input_count, 0, input_slots_);
    check("output", outputs, output_count, input_slots_, slots_.size());
}

/// Tensors with gaps may interleave, which byte ranges cannot tell from overlapping.
void Primitive::check_overlaps(std::span<std::byte *const> pointers) const {
    const auto begin = [&](size_t k) { return uintptr_t(pointers[k]) + slots_[k].footprint.begin; };
    const auto end = [&](size_t k) { return uintptr_t(pointers[k]) + slots_[k].footprint.end; };
    for (size_t output = input_slots_; output < slots_.size(); ++output) {
        for (size_t other = 0; other < output; ++other) {
            if (std::max(begin(output), begin(other)) >= std::min(end(output), end(other)))
                continue;
            if (begin(output) == begin(other) && (slots_[output].may_alias >> other & 1)) continue;
            if (slots_[output].footprint.is_dense && slots_[other].footprint.is_dense)
                invalid("{} overlaps {}; an output may share memory only with an input that has "
                        "the same address, shape, layout and element size",
                        slots_[output].name, slots_[other].name);
        }
    }
}

void Primitive::execute(const void *const *inputs, int input_count, void *const *outputs,
                        int output_count, int max_threads) const {
    if (!inputs || !outputs || input_count != int(input_slots_) ||
        output_count != int(slots_.size() - input_slots_))
        check_counts(inputs, input_count, outputs, output_count);

    std::array<std::byte *, max_operands> pointers;
    for (size_t k = 0; k < slots_.size(); ++k) {
        const Slot &slot = slots_[k];
        pointers[k] = static_cast<std::byte *>(k < input_slots_ ? const_cast<void *>(inputs[k])
                                                                : outputs[k - input_slots_]);
        if (!pointers[k] && slot.footprint.begin != slot.footprint.end)
            invalid("the pointer for {} is NULL", slot.name);
        if (pointers[k] && !slot.is_present)
            invalid("{} was left out at creation, so its pointer must be NULL", slot.name);
    }
    check_overlaps(pointers);

    runtime::Buffers buffers;
    for (size_t k = 0; k < sources_.size(); ++k) {
        const int source = sources_[k];
        buffers[plan::first_tensor_buffer + k] =
            source >= 0 ? pointers[source] : const_cast<std::byte *>(parameters_[~source].data());
    }
    executable_.run(buffers, max_threads);
}

} // namespace lanewise::primitives
