#include "primitives/primitive.h"

#include "core/error.h"

#include <numeric>

namespace lanewise::primitives {

Primitive::Primitive(Definition &definition)
    : input_slots_(definition.input_slots), parameters_(std::move(definition.parameters)),
      executable_(definition.finish()) {
    slots_.reserve(definition.slots.size());
    for (const auto &[name, desc, footprint] : definition.slots)
        slots_.push_back({name, footprint, footprint.begin != footprint.end, desc != nullptr,
                          int(slots_.size())});
    for (size_t output = input_slots_; output < slots_.size(); ++output)
        for (size_t input = 0; input < input_slots_; ++input) {
            const TensorDesc *from = definition.slots[input].desc,
                             *to = definition.slots[output].desc;
            if (!from || !to || (from != to && !same_placement(*from, *to))) continue;
            slots_[input].placement = slots_[output].placement =
                std::min(slots_[input].placement, slots_[output].placement);
        }
}

inline Primitive::Extent Primitive::bind(size_t slot, const void *pointer,
                                         runtime::Buffers buffers) const {
    const Slot &expected = slots_[slot];
    if (pointer ? !expected.allows_pointer : expected.needs_pointer) refuse_pointer(slot);
    buffers[first_slot_buffer + slot] = runtime::address_of(pointer);
    return {uintptr_t(pointer) + expected.footprint.begin,
            uintptr_t(pointer) + expected.footprint.end};
}

void Primitive::execute(const void *const *inputs, int input_count, void *const *outputs,
                        int output_count, int max_threads) const {
    const size_t input_slots = input_slots_, slots = slots_.size();
    if (!inputs || !outputs || size_t(input_count) != input_slots ||
        size_t(output_count) != slots - input_slots)
        refuse_arrays(inputs, input_count, output_count);
    if (slots > max_operands) return execute_with_many(inputs, outputs, max_threads);

    std::array<std::byte *, first_slot_buffer + max_operands> buffers;
    buffers[parameter_buffer] = runtime::address_of(parameters_.data());
    std::array<Extent, max_operands> extents;
    for (size_t k = 0; k < input_slots; ++k) extents[k] = bind(k, inputs[k], buffers.data());
    for (size_t k = input_slots; k < slots; ++k) {
        const auto [begin, end] = extents[k] = bind(k, outputs[k - input_slots], buffers.data());
        for (size_t other = 0; other < k; ++other)
            if (begin < extents[other].end && extents[other].begin < end)
                check_overlap(k, other, begin == extents[other].begin);
    }
    executable_.run(buffers.data(), max_threads);
}

/// In the order of their addresses, an output is compared only with those that start within it.
void Primitive::execute_with_many(const void *const *inputs, void *const *outputs,
                                  int max_threads) const {
    std::vector<std::byte *> buffers(first_slot_buffer + slots_.size());
    buffers[parameter_buffer] = runtime::address_of(parameters_.data());
    std::vector<Extent> extents(slots_.size());
    for (size_t k = 0; k < extents.size(); ++k)
        extents[k] =
            bind(k, k < input_slots_ ? inputs[k] : outputs[k - input_slots_], buffers.data());
    const auto check = [&](size_t output, size_t other) {
        if (extents[output].begin < extents[other].end &&
            extents[other].begin < extents[output].end)
            check_overlap(output, other, extents[output].begin == extents[other].begin);
    };

    std::vector<size_t> order(slots_.size() - input_slots_);
    std::iota(order.begin(), order.end(), input_slots_);
    std::ranges::sort(order, {}, [&](size_t k) { return extents[k].begin; });
    for (auto output = order.begin(); output != order.end(); ++output) {
        for (size_t input = 0; input < input_slots_; ++input) check(*output, input);
        for (auto next = output + 1;
             next != order.end() && extents[*next].begin < extents[*output].end; ++next)
            check(*output, *next);
    }
    executable_.run(buffers.data(), max_threads);
}

/// Tensors with gaps may interleave, which byte ranges cannot tell from overlapping unless both
/// start at one byte.
void Primitive::check_overlap(size_t output, size_t other, bool same_start) const {
    if (same_start && other < input_slots_ && slots_[output].placement == slots_[other].placement)
        return;
    if (!slots_[output].needs_pointer || !slots_[other].needs_pointer) return;
    if (same_start || (slots_[output].footprint.is_dense && slots_[other].footprint.is_dense))
        invalid("{} overlaps {}; an output may share memory only with an input that has the same "
                "address, shape, layout and element size",
                *slots_[output].name, *slots_[other].name);
}

void Primitive::refuse_arrays(const void *inputs, int input_count, int output_count) const {
    const auto check = [&](const char *kind, int count, size_t first, size_t last) {
        std::vector<const char *> names;
        for (size_t k = first; k < last; ++k)
            if (slots_[k].name.index <= 0) names.push_back(slots_[k].name.text);
        if (count != int(last - first))
            invalid("{}_count is {}, but this primitive takes {}: {}", kind, count, last - first,
                    fmt::join(names, ", "));
    };
    check("input", input_count, 0, input_slots_);
    check("output", output_count, input_slots_, slots_.size());
    invalid("{} is NULL", inputs ? "outputs" : "inputs");
}

void Primitive::refuse_pointer(size_t slot) const {
    if (slots_[slot].needs_pointer) invalid("the pointer for {} is NULL", *slots_[slot].name);
    invalid("{} was left out at creation, so its pointer must be NULL", *slots_[slot].name);
}

} // namespace lanewise::primitives
