// What a problem needs as a whole: its pieces, its outputs' padding, and sums that span pieces.
#include "plan/plan.h"

#include "plan/pieces.h"
#include "plan/strategies.h"

#include <bit>
#include <numeric>
#include <utility>

namespace lanewise::plan {
namespace {

/// Computing on padding needs padded copies of some tensors. They must be this much smaller than
/// the problem, and it must be large enough to repay their phases.
constexpr int64_t least_reuse = 4;
constexpr int64_t least_padded_elements = 512;

using Shape = InplaceVector<int64_t, max_rank>;

int64_t product(std::span<const int64_t> shape) {
    if (std::ranges::count(shape, 0) > 0) return 0;
    return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies{});
}

/// The runs of a sum of n terms. The bound on its error is log2(n) + 8 roundings: one goes to the
/// term itself, and across rows two more to the totals.
Work work_of(const Problem &problem) {
    Work work{KernelSpec::Formula::primitive, problem.compute_type, 8, 8};
    if (!problem.sums_last_output || problem.compute_type == LW_F64) return work;
    const auto terms =
        uint64_t(product(problem.shape) / element_count(*problem.tensors.back().desc));
    work.run_across = std::clamp(int(std::bit_width(terms)) - 1 + 6, 8, 16);
    return work;
}

/// A row-major tensor with the sizes of `shape` on the axes that it `spans`, and 1 on the others.
template <class Test>
TensorDesc dense_over(std::span<const int64_t> shape, DataType type, Test spans) {
    TensorDesc desc{};
    desc.type = type;
    desc.rank = int(shape.size());
    for (int axis = 0; axis < desc.rank; ++axis) desc.dims[axis] = spans(axis) ? shape[axis] : 1;
    set_row_major_strides(desc);
    return desc;
}

class Planner {
public:
    Planner(Plan &plan, int vector_bytes) : phases_(plan, vector_bytes) {}

    void add(const Problem &problem) {
        Operands operands;
        for (int k = 0; k < int(problem.tensors.size()); ++k) {
            const auto &[desc, first_axis, pointer] = problem.tensors[k];
            operands.push_back(
                {{pointer.buffer, pointer.offset + desc->offset * size_of(desc->type)},
                 desc->type,
                 k < problem.input_count ? Role::input : Role::output});
        }
        if (problem.sums_last_output) operands.back().role = Role::sum;

        const bool is_empty = product(problem.shape) == 0;
        if (!is_empty && add_with_padding(problem, operands)) return;
        for (size_t k = problem.input_count; k < operands.size(); ++k) {
            const TensorDesc &desc = *problem.tensors[k].desc;
            if (is_empty && element_count(desc) == 0) continue;
            if (is_empty) fill(zero_literal, desc, operands[k].place, ranges_of(shape(desc)));
            zero_padding(desc, operands[k].place);
        }
        if (!is_empty) add_pieces(problem, operands, work_of(problem));
    }

private:
    /// Takes the padding of the output's blocks for elements, and masks what comes of them. That is
    /// far faster than a few elements a block and then a pass for the zeros, but needs the large
    /// tensors to be padded alike.
    bool add_with_padding(const Problem &problem, Operands operands) {
        const TensorDesc &lead = *problem.tensors[std::max(find(operands, Role::output), 0)].desc;
        if (lead.block_count == 0) return false;
        Shape padded;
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
            for (int axis = 0; axis < lead.rank; ++axis)
                if (const int own = own_axis(tensor, problem.shape, axis); own >= 0)
                    desc.dims[own] = padded[axis];
            for (int own = 0; own < desc.rank; ++own) {
                const int64_t spare = padded_size(*tensor.desc, own) - desc.dims[own];
                if (spare < 0 || (spare > 0 && operands[k].role != Role::input))
                    is_copied[k] = true;
            }
            whole.tensors[k].desc = &desc;
            if (!is_copied[k]) continue;
            desc = dense_over(padded, desc.type,
                              [&](int axis) { return own_axis(tensor, problem.shape, axis) >= 0; });
            whole.tensors[k].first_axis = 0;
            if (element_count(desc) > largest_copy) return false;
        }
        const TensorDesc mask = dense_over(padded, problem.compute_type, is_padded);
        if (element_count(mask) > largest_copy) return false;

        const Operands real = operands;
        for (size_t k = 0; k < operands.size(); ++k) {
            if (!is_copied[k]) continue;
            operands[k].place = allocate_zeroed(descs[k]);
            if (operands[k].role == Role::input)
                copy(problem.tensors[k], real[k].place, unpadded(descs[k], problem),
                     operands[k].place);
        }
        whole.tensors.push_back({&mask});
        operands.push_back({allocate_zeroed(mask), mask.type, Role::mask});
        const TensorDesc valid = unpadded(mask, problem);
        fill(ones_literal, valid, operands.back().place, ranges_of(shape(valid)));

        add_pieces(whole, operands, work_of(problem));
        if (const int sum = find(operands, Role::sum); sum >= 0 && is_copied[sum]) {
            const TensorDesc totals = unpadded(descs[sum], problem);
            transfer({shape(totals), {{&totals}, problem.tensors[sum]}}, operands[sum].place,
                     real[sum].place, ranges_of(shape(totals)));
            zero_padding(*problem.tensors[sum].desc, real[sum].place);
        }
        return true;
    }

    void add_pieces(const Problem &problem, const Operands &operands, const Work &work) {
        const Ranges ranges = ranges_of(problem.shape);
        const Pieces pieces(problem, operands, ranges);
        const int sum = find(operands, Role::sum);
        for (int axis = 0; sum >= 0 && pieces.count() > 1 && axis < int(ranges.size()); ++axis)
            if (pieces.splits(axis) && own_axis(problem.tensors[sum], problem.shape, axis) < 0)
                return add_shared_sum(problem, operands, work, axis);
        add_each(pieces, work);
    }

    void add_each(const Pieces &pieces, const Work &work) {
        for (int64_t piece = 0; piece < pieces.count(); ++piece) {
            Box box = pieces.box(piece);
            phases_.add(box, work);
        }
    }

    /// Where pieces share results, each sums into a layer of its own, and the layers are folded.
    /// They are stacked along `summed_axis`, on which the output has no extent.
    void add_shared_sum(Problem problem, Operands operands, Work work, int summed_axis) {
        const size_t sum = find(operands, Role::sum);
        const Tensor output = problem.tensors[sum];
        const TensorDesc layer = dense_over(problem.shape, work.compute_type, [&](int axis) {
            return own_axis(output, problem.shape, axis) >= 0;
        });
        problem.tensors[sum] = {&layer};
        const Operand real = std::exchange(operands[sum], {{}, layer.type, Role::sum});
        work.run_across = std::max(work.run_across - 1, 8); // The layer costs one more rounding.

        const Ranges ranges = ranges_of(problem.shape);
        const Pieces pieces(problem, operands, ranges);
        TensorDesc layers = layer;
        layers.dims[summed_axis] = pieces.count();
        layers.strides[summed_axis] = element_count(layer);
        const Operand stack{allocate_zeroed(layers), layer.type};

        for (int64_t piece = 0; piece < pieces.count(); ++piece) {
            Box box = pieces.box(piece);
            box.operands[sum].place.offset +=
                stack.place.offset + piece * element_count(layer) * size_of(layer.type);
            phases_.add(box, work);
        }
        add_pieces({shape(layers), {{&layers}, output}}, {stack, real},
                   PhaseBuilder::fold_after(work));
    }

    void zero_padding(const TensorDesc &desc, Place place) {
        if (desc.block_count == 0) return;
        Ranges ranges;
        for (int axis = 0; axis < desc.rank; ++axis) ranges.push_back({0, padded_size(desc, axis)});
        for (int axis = 0; axis < desc.rank; ++axis) {
            ranges[axis].begin = desc.dims[axis];
            if (ranges[axis].begin < ranges[axis].end) fill(zero_literal, desc, place, ranges);
            ranges[axis] = {0, desc.dims[axis]};
        }
    }

    Place allocate_zeroed(const TensorDesc &dense) {
        const Place place = phases_.allocate(element_count(dense) * size_of(dense.type));
        fill(zero_literal, dense, place, ranges_of(shape(dense)));
        return place;
    }

    void fill(Place literal, const TensorDesc &desc, Place place, const Ranges &ranges) {
        TensorDesc scalar{};
        scalar.type = desc.type;
        transfer({shape(desc), {{&scalar}, {&desc}}}, literal, place, ranges);
    }

    void copy(const Tensor &from, Place from_place, const TensorDesc &to, Place to_place) {
        transfer({shape(to), {from, {&to}}}, from_place, to_place, ranges_of(shape(to)));
    }

    /// Copies the problem's first tensor to its second, which has the same type.
    void transfer(const Problem &problem, Place from, Place to, const Ranges &ranges) {
        const DataType type = problem.tensors[0].desc->type;
        const Operands operands{{from, type}, {to, type, Role::output}};
        add_each(Pieces(problem, operands, ranges),
                 {.compute_type = type == LW_F64 ? LW_F64 : LW_F32});
    }

    /// The part of a padded copy that holds the problem's own elements.
    static TensorDesc unpadded(TensorDesc desc, const Problem &problem) {
        for (int axis = 0; axis < desc.rank; ++axis)
            desc.dims[axis] = std::min(desc.dims[axis], problem.shape[axis]);
        return desc;
    }

    PhaseBuilder phases_;
};

} // namespace

Plan make_plan(const Problem &problem, int vector_bytes) {
    Plan plan;
    Planner(plan, vector_bytes).add(problem);
    return plan;
}

} // namespace lanewise::plan
