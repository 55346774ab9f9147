#include "plan/box.h"

#include "core/integers.h"

#include <stdexcept>

namespace lanewise::plan {
namespace {

bool continues(const Axis &inner, const Axis &outer, size_t operands) {
    if (inner.is_reduced != outer.is_reduced) return false;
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

int64_t Box::terms() const {
    int64_t count = 1;
    for (const Axis &axis : axes) count *= axis.is_reduced ? axis.extent : 1;
    return count;
}

void normalise(Box &box) {
    auto &axes = box.axes;
    for (size_t k = axes.size(); k-- > 0;)
        if (axes[k].extent == 1) axes.erase(k);

    // With only a result to write, the order is that of the first input.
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

void arrange(Box &box, Form form) {
    InplaceVector<size_t, 4> firsts;
    for (size_t axis : form.inner) firsts.push_back(axis);
    firsts.push_back(form.loop);
    for (size_t k = 0; k < firsts.size(); ++k) {
        std::rotate(box.axes.begin() + k, box.axes.begin() + firsts[k],
                    box.axes.begin() + firsts[k] + 1);
        for (size_t later = k + 1; later < firsts.size(); ++later)
            firsts[later] += firsts[later] < firsts[k];
        (k < form.inner.size() ? form.inner[k] : form.loop) = k;
    }
    box.form = form;
}

void cut_rows(Box &box, int64_t length) {
    if (box.last_length > 0) throw std::logic_error("a box can have only one ragged loop");
    Axis &cut = box.axes[box.form.loop];
    const int64_t whole = std::exchange(cut.extent, length);
    Axis pieces{{ceil_div(whole, length)}, true, cut.is_reduced};
    for (size_t k = 0; k < box.operands.size(); ++k)
        pieces.strides[k] = cut.strides[k] * cut.extent;
    box.last_length = whole - (pieces.extent - 1) * length;
    box.axes.insert(box.row_axes(), pieces);
}

void cut_rows_evenly(Box &box, int64_t longest) {
    const int64_t length = box.row().extent;
    cut_rows(box, round_up(ceil_div(length, ceil_div(length, longest)), cache_line));
}

} // namespace lanewise::plan
