// Where no kernel reads an input well as it lies, a copy of it in another order may be the faster
// way.
#include "plan/form_cost.h"
#include "plan/strategies.h"

namespace lanewise::plan {
namespace {

// In cycles for each element.
constexpr double usual_reorder_cost = 1.2;

/// To write and read a copy. One this large is fresh from the system at each execution.
double scratch_cost(const Box &box) { return box.elements() > 4 * second_level_elements ? 4 : 0.4; }

/// The share of the box's elements that an operand has, if its strides do not rise along the axes.
std::optional<double> misordered_share(const Box &box, size_t operand) {
    double share = 1;
    bool is_in_order = true;
    for (int64_t last = 0; const Axis &axis : box.axes) {
        const int64_t stride = std::abs(axis.strides[operand]);
        if (stride == 0)
            share /= double(axis.extent);
        else
            is_in_order = is_in_order && std::exchange(last, stride) < stride;
    }
    return is_in_order ? std::nullopt : std::optional(share);
}

} // namespace

NextBox PhaseBuilder::with_copy(Box &box, size_t input) {
    return stand_in(box, input, box.operands[input].type,
                    [&](size_t axis) { return box.axes[axis].strides[input] != 0; });
}

/// Brings the inputs into the box's order.
bool PhaseBuilder::reorder_inputs(Box &box, double excess) {
    InplaceVector<size_t, max_operands> misordered;
    double cost = 0;
    for (size_t k = 0; k < box.operands.size() && box.operands[k].role == Role::input; ++k) {
        const std::optional<double> share = misordered_share(box, k);
        if (share)
            misordered.push_back(k), cost += *share * (usual_reorder_cost + scratch_cost(box));
    }
    if (misordered.empty() || cost >= excess) return false;
    for (size_t k : misordered) add(*with_copy(box, k), copy_of(box.operands[k].type));
    return true;
}

/// A transpose is hard where the innermost axis of one side is short. It goes by way of that side's
/// order with this axis outermost, which makes one transpose of long axes and one of the short one.
bool PhaseBuilder::transpose_in_two_steps(Box &box, const Work &work, double cost) {
    if (box.axes.size() < 3 || work.reductions > 0 || cost < usual_reorder_cost) return false;
    const Work copy = copy_of(box.operands[0].type);
    const auto cost_of = [&](Box &step, const Work &what) {
        normalise(step);
        return choose_form(step, what, vector_for(what)).value().cost;
    };
    const auto arrange_as = [](Box &steps, size_t side) {
        std::ranges::sort(steps.axes, {},
                          [side](const Axis &axis) { return std::abs(axis.strides[side]); });
        std::rotate(steps.axes.begin(), steps.axes.begin() + 1, steps.axes.end());
    };

    std::optional<size_t> best;
    for (size_t side : {0, 1}) {
        const NextBox second = std::make_unique<Box>(box);
        arrange_as(*second, side);
        Plan trial;
        const NextBox first = PhaseBuilder(trial, vector_bytes_).with_copy(*second, 0);
        // It must be far better, which also keeps the steps from being cut without end.
        const double both =
            1.25 * (cost_of(*first, copy) + cost_of(*second, work) + scratch_cost(box));
        if (both < cost) cost = both, best = side;
    }
    if (!best) return false;
    arrange_as(box, *best);
    add(*with_copy(box, 0), copy);
    return true;
}

} // namespace lanewise::plan
