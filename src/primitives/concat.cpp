// Concat and split: a copy between each part and its window on the whole.
#include "primitives/concat.h"

#include "core/error.h"

#include <fmt/ranges.h>

namespace lanewise::primitives {
namespace {

void copy_parts(Definition &definition, int given_axis, size_t whole_slot) {
    const int axis = definition.checked_axis(given_axis, whole_slot);
    const std::span whole_dims = definition.dims(whole_slot);
    const std::string whole_name = *definition.slots[whole_slot].name;
    plan::Tensor window = definition.tensor(whole_slot);
    window.window_axis = axis;

    std::vector<plan::Tensor> parts;
    int64_t size = 0;
    for (size_t slot = 0; slot < definition.slots.size(); ++slot) {
        if (slot == whole_slot) continue;
        const std::span dims = definition.dims(slot);
        bool fits = dims.size() == whole_dims.size();
        for (int k = 0; fits && k < int(dims.size()); ++k)
            fits = k == axis || dims[k] == whole_dims[k];
        if (!fits)
            invalid("{} has dims {} and {} {}, but they may differ only on axis {}",
                    *definition.slots[slot].name, dims, whole_name, whole_dims, axis);
        if (dims[axis] > whole_dims[axis] - size)
            invalid("{} has size {} on axis {}, but {} brings the parts to {}", whole_name,
                    whole_dims[axis], axis, *definition.slots[slot].name, size + dims[axis]);

        if (product(dims) > 0) parts.push_back(definition.tensor(slot));
        size += dims[axis];
    }
    if (size != whole_dims[axis])
        invalid("{} has size {} on axis {}, but the parts add up to {}", whole_name,
                whole_dims[axis], axis, size);
    definition.copy_parts(window, parts, /*is_split=*/whole_slot < definition.input_slots);
}

} // namespace

Definition concat(int axis, int count, const TensorDesc *srcs, const TensorDesc *dst) {
    Definition definition("concat", "forward");
    for (const TensorDesc &src : checked_array(srcs, count, "srcs"))
        definition.input({"srcs", int(&src - srcs)}, &src);
    definition.output("dst", dst);
    copy_parts(definition, axis, count);
    return definition;
}

Definition split(int axis, const TensorDesc *src, int count, const TensorDesc *dsts) {
    Definition definition("split", "forward");
    definition.input("src", src);
    for (const TensorDesc &dst : checked_array(dsts, count, "dsts"))
        definition.output({"dsts", int(&dst - dsts)}, &dst);
    copy_parts(definition, axis, 0);
    return definition;
}

} // namespace lanewise::primitives
