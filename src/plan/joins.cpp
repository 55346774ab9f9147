// Copied one by one, parts that are a few elements wide would take a store for each column, and a
// pass over the whole for each part. One kernel transposes them into each other instead.
#include "plan/planner.h"

namespace lanewise::plan {
namespace {

/// Wider parts fill enough of each store by themselves.
constexpr int64_t widest_average_part = 8;

/// The elements that lie within one index of the axes around `axis` in `whole`; 0 unless they are
/// dense and in the whole's order.
int64_t column_of(const TensorDesc &desc, const TensorDesc &whole, int axis) {
    if (desc.block_count > 0 || (desc.dims[axis] > 1 && desc.strides[axis] != whole.strides[axis]))
        return 0;
    int64_t inner = 1;
    for (int other = 0; other < desc.rank; ++other) {
        if (other == axis || desc.dims[other] == 1 || whole.strides[other] >= whole.strides[axis])
            continue;
        if (desc.strides[other] != whole.strides[other] || desc.strides[other] <= 0) return 0;
        inner *= desc.dims[other];
    }
    return inner == whole.strides[axis] ? inner * desc.dims[axis] : 0;
}

} // namespace

bool Planner::add_join(const Problem &problem, const Operands &operands) {
    const Tensor &whole = *std::ranges::max_element(problem.tensors, {}, &Tensor::window_axis);
    const TensorDesc &whole_desc = *whole.desc;
    const int axis = whole.window_axis;
    const int64_t column = column_of(whole_desc, whole_desc, axis),
                  parts = int64_t(problem.tensors.size()) - 1;
    if (column > std::min(largest_bundle, widest_average_part * parts)) return false;

    // A box of columns, whose tensors are all broadcast along the axes of one.
    Ranges ranges = ranges_of(problem.shape);
    for (int k = 0; k < whole_desc.rank; ++k)
        if (k == axis || whole_desc.strides[k] < whole_desc.strides[axis]) ranges[k].end = 1;
    InplaceVector<int64_t, max_operands> widths;
    for (const Tensor &tensor : problem.tensors)
        if (widths.push_back(column_of(*tensor.desc, whole_desc, axis)) == 0) return false;
    Box box = Pieces(problem, operands, ranges).box(0);
    normalise(box);
    const auto is_even = [](int64_t width) { return width % 2 == 0; };
    while (size_of(box.operands[0].type) < 4 && std::ranges::all_of(widths, is_even)) {
        for (int64_t &width : widths) width /= 2;
        for (Operand &operand : box.operands) operand.type = twice_as_wide(operand.type);
    }
    return phases_.add_join(box, widths, problem.work);
}

bool PhaseBuilder::add_join(Box &box, std::span<const int64_t> widths, const Work &work) {
    const int lanes = vector_for(work).lanes;
    if (lanes > most_bundle_lanes || box.row().extent < 4 * int64_t{lanes} ||
        box.elements() * std::ranges::max(widths) < least_specialised)
        return false;
    for (size_t k = 0; k < widths.size(); ++k)
        if (box.row().strides[k] != widths[k] * size_of(box.operands[k].type)) return false;

    add_map(box, work, false);
    KernelSpec &kernel = plan_.phases.back().kernel;
    kernel.head.step.bundle[0] = uint8_t(std::ranges::max(widths));
    for (size_t k = 0; k < widths.size(); ++k) {
        kernel.operands[k].access = Access::contiguous;
        kernel.operands[k].weights[0] = uint8_t(widths[k]);
    }
    return true;
}

} // namespace lanewise::plan
