// What a problem needs as a whole: its pieces, its outputs' padding, and sums that span pieces.
#include "plan/plan.h"

#include "plan/pieces.h"
#include "plan/strategies.h"

#include <bit>

namespace lanewise::plan {
namespace {

using Ranges = InplaceVector<Range, max_rank>;

/// A tensor without padding is copied to scratch to widen a block. It must be this much smaller
/// than the problem.
constexpr int64_t least_reuse = 4;

Ranges ranges_of(std::span<const int64_t> shape) {
    Ranges ranges;
    for (int64_t size : shape) ranges.push_back({0, size});
    return ranges;
}

int64_t product(std::span<const int64_t> shape) {
    if (std::ranges::count(shape, 0) > 0) return 0;
    int64_t count = 1;
    for (int64_t size : shape) count *= size;
    return count;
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

class Planner {
public:
    Planner(Plan &plan, int vector_bytes) : phases_(plan, vector_bytes) {}

    void add(const Problem &problem) {
        Operands operands;
        for (int k = 0; k < int(problem.tensors.size()); ++k) {
            const TensorDesc &desc = *problem.tensors[k].desc;
            operands.push_back({{first_tensor_buffer + k, desc.offset * size_of(desc.type)},
                                desc.type,
                                k < problem.input_count ? Role::input : Role::output});
        }
        if (problem.sums_last_output) operands.back().role = Role::sum;

        const bool is_empty = product(problem.shape) == 0;
        const int widened = is_empty ? -1 : widened_axis(problem, operands);
        for (size_t k = problem.input_count; k < operands.size(); ++k) {
            const Tensor &tensor = problem.tensors[k];
            if (element_count(*tensor.desc) == 0) continue;
            if (is_empty) zero(*tensor.desc, operands[k], ranges_of(shape(*tensor.desc)));
            const bool is_covered = widened >= 0 && !operands[k].lacks_padding &&
                                    own_axis(tensor, problem.shape, widened) >= 0;
            if (!is_covered) zero_padding(*tensor.desc, operands[k]);
        }
        if (!is_empty) add_pieces(problem, operands, work_of(problem), widened);
    }

private:
    /// The axis whose part-filled block can be computed whole and masked, which is far faster than
    /// its few elements and then its padding; or -1. Marks the operands that lack the padding.
    static int widened_axis(const Problem &problem, Operands &operands) {
        const Tensor &lead =
            problem
                .tensors[operands[problem.input_count].role == Role::sum ? 0 : problem.input_count];
        if (lead.desc->block_count != 1) return -1;
        const int axis = lead.desc->block_axes[0] + lead.first_axis;
        const int64_t block = lead.desc->block_sizes[0];
        if (problem.shape[axis] % block == 0) return -1;

        Operands marked = operands;
        for (size_t k = 0; k < operands.size(); ++k) {
            const TensorDesc &desc = *problem.tensors[k].desc;
            const int own = own_axis(problem.tensors[k], problem.shape, axis);
            const bool is_alike =
                desc.block_count == 1 && desc.block_axes[0] == own && desc.block_sizes[0] == block;
            const bool is_single = element_count(desc) == 1;
            if (!is_alike && !is_single && desc.block_count > 0) return -1;
            if (is_alike || own < 0) continue;
            if (desc.block_count > 0 || element_count(desc) > product(problem.shape) / least_reuse)
                return -1;
            marked[k].lacks_padding = true;
        }
        operands = marked;
        return axis;
    }

    void add_pieces(const Problem &problem, const Operands &operands, const Work &work,
                    int widened) {
        const Ranges ranges = ranges_of(problem.shape);
        const Pieces pieces(problem, operands, ranges, widened);
        for (int axis = 0; problem.sums_last_output && axis < int(ranges.size()); ++axis)
            if (pieces.splits(axis) && own_axis(problem.tensors.back(), problem.shape, axis) < 0)
                return add_shared_sum(problem, operands, work, widened, axis);
        for (int64_t piece = 0; piece < pieces.count(); ++piece) {
            Box box = pieces.box(piece);
            phases_.add(box, work);
        }
    }

    /// Where pieces share results, each sums into a layer of its own, and the layers are folded.
    /// They are stacked along `summed_axis`, on which the output has no extent.
    void add_shared_sum(Problem problem, Operands operands, Work work, int widened,
                        int summed_axis) {
        const Tensor output = problem.tensors.back();
        Operand real = operands.back();
        TensorDesc layer{};
        layer.type = work.compute_type;
        layer.rank = int(problem.shape.size());
        for (int axis = 0; axis < layer.rank; ++axis)
            layer.dims[axis] = own_axis(output, problem.shape, axis) < 0 ? 1 : problem.shape[axis];
        set_row_major_strides(layer);
        problem.tensors.back() = {&layer};
        operands.back() = {{}, layer.type, Role::sum};
        work.run_across = std::max(work.run_across - 1, 8); // The layer costs one more rounding.

        const Ranges ranges = ranges_of(problem.shape);
        const Pieces pieces(problem, operands, ranges, widened);
        TensorDesc layers = layer;
        layers.dims[summed_axis] = pieces.count();
        layers.strides[summed_axis] = element_count(layer);
        const int64_t layer_bytes = element_count(layer) * size_of(layer.type);
        const Operand stack{phases_.allocate(pieces.count() * layer_bytes), layer.type};
        zero(layers, stack, ranges_of(shape(layers)));

        for (int64_t piece = 0; piece < pieces.count(); ++piece) {
            Box box = pieces.box(piece);
            box.operands.back().place.offset += stack.place.offset + piece * layer_bytes;
            phases_.add(box, work);
        }
        real.lacks_padding = false;
        add_pieces({shape(layers), {{&layers}, output}, 1, true, LW_F64}, {stack, real},
                   PhaseBuilder::fold_after(work), -1);
    }

    void zero_padding(const TensorDesc &desc, const Operand &output) {
        if (desc.block_count == 0) return;
        Ranges ranges;
        for (int axis = 0; axis < desc.rank; ++axis) ranges.push_back({0, padded_size(desc, axis)});
        for (int axis = 0; axis < desc.rank; ++axis) {
            ranges[axis].begin = desc.dims[axis];
            if (ranges[axis].begin < ranges[axis].end) zero(desc, output, ranges);
            ranges[axis] = {0, desc.dims[axis]};
        }
    }

    void zero(const TensorDesc &desc, const Operand &output, const Ranges &ranges) {
        TensorDesc scalar{};
        scalar.type = desc.type;
        const Problem problem{shape(desc), {{&scalar}, {&desc}}, 1};
        const Operands operands{{zero_literal, desc.type}, {output.place, desc.type, Role::output}};
        const Pieces pieces(problem, operands, ranges);
        for (int64_t piece = 0; piece < pieces.count(); ++piece) {
            Box box = pieces.box(piece);
            phases_.add(box, {.compute_type = desc.type == LW_F64 ? LW_F64 : LW_F32});
        }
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
