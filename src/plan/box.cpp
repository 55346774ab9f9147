#include "plan/box.h"

#include "core/integers.h"

#include <stdexcept>

namespace lanewise::plan {
namespace {

bool continues(const Axis &inner, const Axis &outer, size_t operands) {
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

void normalise(Box &box) {
    auto &axes = box.axes;
    for (size_t k = axes.size(); k-- > 0;)
        if (axes[k].extent == 1) axes.erase(k);

    // With only a sum to write, the order is that of the first input.
    const int lead = std::max(find(box.operands, Role::output), 0);
    const auto distance = [lead](const Axis &axis) { return std::abs(axis.strides[lead]); };
    for (size_t next = 1; next < axes.size(); ++next)
        for (size_t k = next; k > 0 && distance(axes[k]) < distance(axes[k - 1]); --k)
            std::swap(axes[k], axes[k - 1]);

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
    if (box.last_length > 0) throw std::logic_error("a box can have only one ragged loop");
    const int64_t whole = box.row_length();
    Axis &cut = box.axes[box.row_axes - 1];
    cut.extent = box.row_axes == 2 ? length / box.axes[0].extent : length;
    Axis pieces{{ceil_div(whole, length)}, true};
    for (size_t k = 0; k < box.operands.size(); ++k)
        pieces.strides[k] = cut.strides[k] * cut.extent;
    box.last_length = whole - (pieces.extent - 1) * length;
    box.axes.insert(box.row_axes, pieces);
}

void cut_rows_evenly(Box &box, int64_t longest) {
    const int64_t length = box.row_length(), block = box.row_axes == 2 ? box.axes[0].extent : 1;
    cut_rows(box,
             round_up(ceil_div(length, ceil_div(length, longest)), std::max(cache_line, block)));
}

} // namespace lanewise::plan
