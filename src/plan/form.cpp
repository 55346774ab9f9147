#include "plan/form.h"

#include <utility>

namespace lanewise::plan {
namespace {

Placement place_in_panel(int64_t within, int64_t along, int64_t size, int64_t width) {
    if (within == 0) return {true, along != 0 ? Access::per_step : Access::per_row, {}, along};
    if (within != size) return {};
    const Access access = along == 0              ? Access::repeated
                          : along == width * size ? Access::block
                                                  : Access::panel;
    return {true, access, {}, along, width};
}

/// The operand's elements of a column must be evenly spaced, in some order of the bundle's axes.
Placement place_in_bundle(const Box &box, const Form &form, size_t operand) {
    const int64_t size = size_of(box.operands[operand].type),
                  along = box.axes[form.loop].strides[operand];
    const auto stride = [&](size_t k) { return box.axes[form.inner[k]].strides[operand]; };
    Placement placement{true};
    auto &[is_possible, access, weights, spacing, width, is_in_order] = placement;
    for (size_t k = 0; k < form.inner.size(); ++k)
        if (stride(k) != 0 && (spacing == 0 || std::abs(stride(k)) < std::abs(spacing)))
            spacing = stride(k);
    for (size_t round = 0; round < form.inner.size(); ++round)
        for (size_t k = 0; k < form.inner.size(); ++k)
            if (weights[k] == 0 && stride(k) != 0 && stride(k) == spacing * width)
                weights[k] = uint8_t(std::exchange(width, width * form.extent(box, k)));
    for (size_t k = 0; k < form.inner.size(); ++k)
        if (weights[k] == 0 && stride(k) != 0) return {};
    const bool is_packed = width == 1 || spacing == size;
    if (const int padding = box.operands[operand].padding; padding > 0)
        return {is_packed && along == (width + padding) * size, Access::contiguous, weights, along,
                width + padding};
    if (along == 0) return placement;

    if (is_packed && along == width * size) {
        access = Access::contiguous;
        is_in_order = width == form.width(box) &&
                      std::is_sorted(weights.begin(), weights.begin() + form.inner.size());
    } else if (width > 1 && along == size) {
        access = Access::planar;
        return placement;
    } else if (is_packed) {
        access = width == 1 ? Access::strided : Access::tile;
    } else {
        return {};
    }
    spacing = along;
    return placement;
}

} // namespace

Placement place(const Box &box, const Form &form, size_t operand) {
    if (form.kind == Form::bundle) return place_in_bundle(box, form, operand);
    if (box.operands[operand].padding > 0)
        return form.kind == Form::plain ? place_in_bundle(box, form, operand) : Placement{};
    const int64_t size = size_of(box.operands[operand].type),
                  along = box.axes[form.loop].strides[operand];
    if (form.kind == Form::plain)
        return {true,
                along == 0      ? Access::per_row
                : along == size ? Access::contiguous
                                : Access::strided,
                {},
                along};
    return place_in_panel(box.axes[form.inner[0]].strides[operand], along, size, form.width(box));
}

bool has_contiguous_rows(const Box &box, const Work &work) {
    if (std::ranges::count(box.axes, true, &Axis::is_reduced) != 1) return false;
    const Axis &row = *std::ranges::find(box.axes, true, &Axis::is_reduced);
    for (size_t k = 0; k < box.operands.size(); ++k) {
        const Operand &operand = box.operands[k];
        // A gradient's sum is promised no order, and takes the one that suits the other gradient.
        if (operand.role == Role::output && !work.needs_whole_rows) return false;
        if (operand.role == Role::input && row.strides[k] != 0 &&
            row.strides[k] != size_of(operand.type))
            return false;
    }
    return true;
}

bool needs_partials(const Box &box, const Form &form) {
    for (size_t axis = 0; axis < box.axes.size(); ++axis)
        if (box.axes[axis].is_reduced && !form.holds_whole(axis)) return true;
    const Axis &loop = box.axes[form.loop];
    return loop.is_reduced && loop.extent > longest_reduced_row(box, form);
}

} // namespace lanewise::plan
