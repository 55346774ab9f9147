#include "plan/box.h"

#include "core/integers.h"

namespace lanewise::plan {
namespace {

bool continues(const Axis &inner, const Axis &outer, size_t operands) {
    if (inner.padding > 0) return false;
    for (size_t k = 0; k < operands; ++k)
        if (outer.strides[k] != inner.strides[k] * inner.extent) return false;
    return true;
}

} // namespace

int64_t Box::elements() const {
    int64_t count = 1;
    for (const Axis &axis : axes) count *= axis.extent;
    return count;
}

int Box::find(Role role) const {
    const auto *operand = std::ranges::find(operands, role, &Operand::role);
    return operand == operands.end() ? -1 : int(operand - operands.begin());
}

void normalise(Box &box) {
    auto &axes = box.axes;
    for (size_t k = axes.size(); k-- > 0;)
        if (axes[k].extent == 1) axes.erase(k);

    // With only a sum to write, the order is that of the first input.
    const int lead = std::max(box.find(Role::output), 0);
    const auto distance = [lead](const Axis &axis) {
        return axis.padding > 0 ? -1 : std::abs(axis.strides[lead]);
    };
    if (!std::ranges::is_sorted(axes, {}, distance)) std::ranges::sort(axes, {}, distance);

    for (size_t k = axes.size(); k-- > 1;) {
        if (!continues(axes[k - 1], axes[k], box.operands.size())) continue;
        axes[k - 1].extent *= axes[k].extent;
        axes.erase(k);
    }
    if (!axes.empty()) return;
    Axis &only = axes.push_back({});
    for (size_t k = 0; k < box.operands.size(); ++k)
        if (box.operands[k].role != Role::input) only.strides[k] = size_of(box.operands[k].type);
}

void cut_rows(Box &box, int64_t length) {
    Axis &row = box.axes[0];
    Axis pieces{{ceil_div(row.extent, length)}, 0, true};
    for (size_t k = 0; k < box.operands.size(); ++k) pieces.strides[k] = row.strides[k] * length;
    box.last_length = row.extent - (pieces.extent - 1) * length;
    row.extent = length;
    box.axes.insert(1, pieces);
}

} // namespace lanewise::plan
