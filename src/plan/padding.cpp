// The three ways to leave zeros in the padding of an output's blocks.
#include "plan/planner.h"

namespace lanewise::plan {
namespace {

/// Computing on padding needs padded copies of some tensors. They must be this much smaller than
/// the problem, and it must be large enough to repay their phases.
constexpr int64_t least_reuse = 4;
constexpr int64_t least_padded_elements = 512;

/// The part of a padded copy that holds the problem's own elements.
TensorDesc unpadded(TensorDesc desc, const Problem &problem) {
    for (int axis = 0; axis < desc.rank; ++axis)
        desc.dims[axis] = std::min(desc.dims[axis], problem.shape[axis]);
    return desc;
}

} // namespace

/// Takes the padding of the output's blocks for elements, and masks what comes of them. That is
/// far faster than a few elements a block and then a pass for the zeros, but needs the large
/// tensors to be padded alike.
bool Planner::add_with_padding(const Problem &problem, Operands operands, const Work &work) {
    const TensorDesc &lead = *problem.tensors[std::max(find(operands, Role::output), 0)].desc;
    if (lead.block_count == 0 || lead.rank != int(problem.shape.size())) return false;
    const auto is_window = [](const Tensor &tensor) { return tensor.window_axis >= 0; };
    if (work.needs_whole_rows || std::ranges::any_of(problem.tensors, is_window)) return false;
    InplaceVector<int64_t, max_rank> padded;
    for (int axis = 0; axis < lead.rank; ++axis) padded.push_back(padded_size(lead, axis));
    const auto is_padded = [&](int axis) { return padded[axis] != problem.shape[axis]; };
    const int64_t largest_copy = product(padded) / least_reuse;
    if (std::ranges::equal(padded, problem.shape) || product(padded) < least_padded_elements)
        return false;

    // Each tensor as the padded problem sees it: itself, or a copy.
    InplaceVector<TensorDesc, max_operands> descs;
    Problem whole = problem;
    whole.shape = padded;
    std::array<bool, max_operands> is_copied{};
    for (size_t k = 0; k < operands.size(); ++k) {
        const Tensor &tensor = problem.tensors[k];
        TensorDesc &desc = descs.push_back(*tensor.desc);
        for (int axis = 0; axis < lead.rank; ++axis) {
            const int own = own_axis(tensor, problem.shape, axis);
            if (own >= 0) desc.dims[own] = padded[axis];
            // An output may lack an axis of size 1. Padded, that would write each element again.
            // And the zeros leave no other reduction than a sum as it is.
            if (own < 0 && is_padded(axis) && operands[k].role != Role::input &&
                !(problem.reduces(axis) && work.combine == Combine::sum))
                return false;
        }
        for (int own = 0; own < desc.rank; ++own) {
            const int64_t spare = padded_size(*tensor.desc, own) - desc.dims[own];
            if (spare < 0 || (spare > 0 && operands[k].role != Role::input)) is_copied[k] = true;
        }
        whole.tensors[k].desc = &desc;
        if (!is_copied[k]) continue;
        desc = dense_over(padded, desc.type,
                          [&](int axis) { return own_axis(tensor, problem.shape, axis) >= 0; });
        whole.tensors[k].first_axis = 0;
        if (element_count(desc) > largest_copy) return false;
    }
    const TensorDesc mask = dense_over(padded, work.compute_type, is_padded);
    if (element_count(mask) > largest_copy) return false;

    const Operands real = operands;
    for (size_t k = 0; k < operands.size(); ++k) {
        if (!is_copied[k]) continue;
        operands[k].place = allocate_filled(descs[k]);
        if (operands[k].role != Role::input) continue;
        const TensorDesc part = unpadded(descs[k], problem);
        transfer({shape(part), {problem.tensors[k], {&part}}}, real[k].place, operands[k].place,
                 ranges_of(shape(part)));
    }
    whole.tensors.push_back({&mask});
    operands.push_back({allocate_filled(mask), mask.type, Role::mask});
    const TensorDesc valid = unpadded(mask, problem);
    fill({{literal_buffer, offsetof(Literals, ones)}, mask.type}, valid, operands.back().place,
         ranges_of(shape(valid)));

    add_pieces(whole, operands, work);
    if (const int sum = find(operands, Role::result); sum >= 0 && is_copied[sum]) {
        const TensorDesc totals = unpadded(descs[sum], problem);
        transfer({shape(totals), {{&totals}, problem.tensors[sum]}}, operands[sum].place,
                 real[sum].place, ranges_of(shape(totals)));
        zero_padding(*problem.tensors[sum].desc, real[sum].place);
    }
    return true;
}

/// Where the inputs have no such padding, as in a reorder from planes, the kernel for the
/// part-filled block writes it whole.
bool Planner::add_with_last_block(const Problem &problem, const Operands &operands,
                                  const Work &work) {
    const Tensor &output = problem.tensors.back();
    const TensorDesc &desc = *output.desc;
    if (desc.block_count != 1 || desc.block_sizes[0] > largest_bundle || work.reductions > 0 ||
        output.window_axis >= 0 || desc.rank != int(problem.shape.size()) ||
        int(operands.size()) != problem.input_count + 1)
        return false;
    const int axis = desc.block_axes[0];
    const int64_t filled = desc.dims[axis] % desc.block_sizes[0], whole = desc.dims[axis] - filled;
    if (filled == 0) return false;

    Ranges ranges = ranges_of(problem.shape);
    ranges[axis].begin = whole;
    const Pieces last(problem, operands, ranges);
    if (last.count() != 1) return false;
    if (Box box = last.box(0);
        !phases_.add_with_zeros(box, filled, desc.block_sizes[0] - filled, work))
        return false;
    ranges[axis] = {0, whole};
    if (whole > 0) add_each(Pieces(problem, operands, ranges), work);
    return true;
}

void Planner::zero_padding(const TensorDesc &desc, Place place) {
    if (desc.block_count == 0) return;
    Ranges ranges;
    for (int axis = 0; axis < desc.rank; ++axis) ranges.push_back({0, padded_size(desc, axis)});
    for (int axis = 0; axis < desc.rank; ++axis) {
        ranges[axis].begin = desc.dims[axis];
        if (ranges[axis].begin < ranges[axis].end)
            fill(identity_literal(Combine::sum), desc, place, ranges);
        ranges[axis] = {0, desc.dims[axis]};
    }
}

} // namespace lanewise::plan
