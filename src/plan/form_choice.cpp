// Tries the forms that could suit a box, and estimates each in cycles. Only the ratios matter.
#include "core/integers.h"
#include "plan/form.h"

#include <bit>
#include <limits>

namespace lanewise::plan {
namespace {

constexpr double unfit = std::numeric_limits<double>::infinity();

// For each vector:
constexpr double instruction_cost = 0.3;
constexpr double load_cost = 0.5;
constexpr double store_cost = 1;
constexpr double shuffle_cost = 1.8; ///< To transpose it.
constexpr double lane_fold_cost = 3;
constexpr double row_formula_cost = 8;  ///< To make something of a reduction's result.
constexpr double accumulator_cost = 12; ///< To zero and total it.
// For each of what they name:
constexpr double line_cost = 1.5; ///< From the second-level cache.
constexpr double step_cost = 0.5;
constexpr double stage_cost = 4;
constexpr double tail_cost = 3;
constexpr double call_cost = 20;
constexpr double phase_cost = 100;
constexpr double partial_cost = 0.4; ///< To store it, and fold it in f64.
/// A row waits for the one before to reach the accumulator, and longer through a masked store.
constexpr double forwarding_cost = 8;
constexpr double masked_forwarding_cost = 18;
/// A pass reads and writes one more tensor, which has an element for each row.
constexpr double row_pass_cost = 1;

/// A form within this of the ideal ends the search, which tries the simplest kernels first.
constexpr double tolerated_excess = 1.3;
/// For each vector of a step and each element, what a kernel must save to be worth compiling.
constexpr double size_cost = 0.002;

constexpr int64_t long_row = 256;
/// In instructions, which bounds the time to compile it.
constexpr int64_t heaviest_bundle = 1024;
constexpr int64_t widest_panel = 128;
constexpr size_t most_bundled_axes = 6;
constexpr int64_t first_level_bytes = 32768;
constexpr double second_level_elements = 1 << 20;
/// Lines this far apart crowd into one or two of its sets.
constexpr int64_t conflicting_stride = 2048;
/// A step's vectors beyond these wait on the stack.
constexpr double spill_free_vectors = 16;

class Chooser {
public:
    Chooser(const Box &box, const Work &work, const Vector &vector)
        : box_(box), work_(work), vector_(vector), lanes_(vector.lanes),
          elements_(double(box.elements())), keeps_order_(has_contiguous_rows(box, work)) {
        for (const Axis &axis : box.axes)
            if (axis.is_reduced) reduced_ *= double(axis.extent), ++reduced_axes_;
    }

    std::optional<Form> run() && {
        const size_t axes = box_.axes.size();
        const bool is_large = elements_ >= least_specialised;
        const double good_enough = tolerated_excess * ideal_cost(box_, work_, vector_);
        const auto goes_on = [&](size_t loop) { return loop < axes && best_.cost > good_enough; };
        if (axes > 1) consider_panel(1, 0, is_large);
        for (size_t loop = 0; goes_on(loop); ++loop) consider({.loop = loop});
        for (size_t loop = 0; goes_on(loop) && is_large; ++loop) {
            for (size_t inner = loop == 1; inner < axes; ++inner)
                if (inner != loop) consider_panel(loop, inner, is_large);
            if (lanes_ <= most_bundle_lanes) consider_bundles(loop);
        }
        return best_.cost == unfit ? std::nullopt : std::optional(best_);
    }

private:
    void consider_panel(size_t loop, size_t inner, bool is_large) {
        const int64_t extent = box_.axes[inner].extent,
                      usual = std::min(4 * int64_t{lanes_}, widest_panel);
        const bool is_block = extent % lanes_ == 0 && inner == 0 && loop == 1;
        // To have a whole row in one kernel is worth a longer body.
        const int64_t widest = work_.reductions > 0 ? std::min(2 * usual, widest_panel) : usual;
        if (extent <= widest && (is_large || is_block)) consider({Form::panel, loop, {inner}});
        if (extent > widest && is_large && box_.axes[loop].is_reduced)
            consider({Form::panel, loop, {inner}, usual});
    }

    void consider_bundles(size_t loop) {
        const size_t axes = std::min(box_.axes.size(), most_bundled_axes);
        for (unsigned set = 1; set < 1U << axes; ++set) {
            if ((set >> loop & 1) || size_t(std::popcount(set)) > PerBundleAxis{}.size()) continue;
            Form form{Form::bundle, loop};
            for (size_t axis = 0; axis < axes; ++axis)
                if (set >> axis & 1) form.inner.push_back(axis);
            const int64_t width = form.width(box_);
            if (width <= largest_bundle && width * work_.weight <= heaviest_bundle) consider(form);
            form.chunk = lanes_;
            if (form.inner.size() == 1 && width > lanes_) consider(form);
        }
    }

    void consider(Form form) {
        if (!may_reduce(form)) return;
        form.cost = cost_of(form);
        if (form.cost < best_.cost) best_ = form;
    }

    bool reduces_within(const Form &form) const {
        return std::ranges::any_of(form.inner,
                                   [&](size_t axis) { return box_.axes[axis].is_reduced; });
    }

    bool may_reduce(const Form &form) const {
        if (work_.needs_whole_rows &&
            (needs_partials(box_, form) || (form.chunk > 0 && reduced_axes_ > 1)))
            return false;
        const Axis &loop = box_.axes[form.loop];
        // What is left over of the chunks could not have the ragged end of a row that is cut.
        if (form.chunk > 0 && reduces_within(form) && loop.is_reduced &&
            loop.extent > longest_reduced_row(box_, form))
            return false;
        if (!keeps_order_) return true;
        if (form.kind == Form::plain) return box_.axes[form.loop].is_reduced;
        const bool is_one_run =
            work_.run_along == 0 ||
            form.width(box_) <= int64_t{work_.run_along} * vector_.ways * lanes_;
        return form.inner.size() == 1 && form.chunk == 0 && reduces_within(form) && is_one_run;
    }

    /// What the operands add to a step and to a row.
    struct Traffic {
        double step = 0;
        double row = 0;
        double to_columns = 0; ///< The step's transposes, if a bundle is in planar order,
        double to_rows = 0;    ///< and in memory order.
        double still_to_rows = 0;
        bool transposes = false;
    };

    /// Of moving `elements` that are contiguous.
    double move_cost(int64_t elements, bool is_store) const {
        const double whole = is_store ? store_cost : load_cost;
        const int64_t rest = elements % lanes_, vectors = elements / lanes_;
        const double pieces = vector_.has_masks ? 1 : std::popcount(uint64_t(rest));
        return double(vectors) * whole + (rest > 0 ? pieces * (whole + 0.5) : 0);
    }

    static double transpose_cost(int64_t vectors) {
        return vectors == 1 ? 0
                            : double(vectors) *
                                  (vectors == 2       ? 0.5
                                   : vectors % 2 == 0 ? 0.8
                                                      : 1) *
                                  shuffle_cost;
    }

    bool add_traffic(Traffic &traffic, const Form &form, size_t operand) const {
        const Placement placement = place(box_, form, operand);
        if (!fits(placement, lanes_)) return false;
        const auto [is_possible, access, weights, stride, width, is_in_order] = placement;
        const Role role = box_.operands[operand].role;
        const bool is_store = role == Role::output || role == Role::result;
        const int64_t size = size_of(box_.operands[operand].type), bundle = form.width(box_);
        if (!advances(access)) {
            traffic.row += access == Access::repeated ? move_cost(width, is_store)
                                                      : double(width) * move_cost(lanes_, is_store);
            if (width > 1 && !is_store) traffic.still_to_rows += transpose_cost(bundle);
            return true;
        }

        // A column that is far from the next brings whole lines.
        const int64_t bytes = width * size, columns = form.kind == Form::panel ? 1 : lanes_;
        const int64_t apart = access == Access::planar ? bytes : std::abs(stride);
        const int64_t reach =
            std::max(bytes, std::min(apart, round_up(bytes, cache_line) +
                                                (apart % cache_line == 0 ? 0 : cache_line / 2)));
        const Axis &loop = box_.axes[form.loop];
        const double reads = work_.needs_whole_rows && loop.is_reduced && !is_store ? 2 : 1;
        const double fetches = (loop.extent * reach > first_level_bytes ? reads : 1) *
                               (reach > bytes && apart % conflicting_stride == 0 ? 3 : 1);
        traffic.step +=
            fetches * double(columns * reach) / cache_line * line_cost * (is_store ? 1.5 : 1);
        if (access <= Access::planar)
            traffic.step += reads * (move_cost(width * lanes_, is_store) +
                                     (access == Access::planar ? 0.3 * double(width) : 0));
        else
            traffic.step += reads * double(columns) * (move_cost(width, is_store) + 0.2);

        const double own = access == Access::contiguous ? transpose_cost(width)
                           : access == Access::tile
                               ? transpose_cost(lanes_) * (0.5 + 0.5 * double(width) / lanes_)
                               : 0;
        traffic.to_columns += own;
        traffic.to_rows += is_in_order ? 0 : own + transpose_cost(bundle);
        traffic.transposes = traffic.transposes || access == Access::tile;
        return true;
    }

    /// Sets the form's order.
    double cost_of(Form &form) const {
        const Axis &loop = box_.axes[form.loop];
        const bool has_partials = needs_partials(box_, form);
        const bool accumulates = has_partials && form.kind == Form::plain && !loop.is_reduced;
        Traffic traffic;
        bool folds = has_partials && !accumulates;
        for (size_t k = 0; k < box_.operands.size(); ++k) {
            const bool may_stand_in =
                box_.operands[k].role == Role::result && !work_.needs_whole_rows;
            if (may_stand_in && has_partials) continue;
            if (add_traffic(traffic, form, k)) continue;
            if (!may_stand_in) return unfit;
            folds = true;
        }
        if (form.kind == Form::bundle && form.chunk > 0 && !traffic.transposes) return unfit;

        const int64_t width = form.width(box_);
        const bool is_panel = form.kind == Form::panel;
        const double vectors = double(is_panel ? ceil_div(width, lanes_) : width),
                     reductions = work_.reductions;
        const double steps = double(is_panel ? loop.extent : ceil_div(loop.extent, lanes_));
        double step = step_cost + traffic.step + vectors * work_.weight * instruction_cost;
        double row = stage_cost + traffic.row;

        double within = 1; // The terms of a result that one step holds.
        for (size_t axis : form.inner)
            if (box_.axes[axis].is_reduced && form.holds_whole(axis))
                within *= double(box_.axes[axis].extent);
        // A fold that only handed its terms on would never end.
        if (folds && within == 1 && !loop.is_reduced && work_.formula == KernelSpec::Formula::copy)
            return unfit;
        if (loop.is_reduced) {
            const double groups = within == 1 ? vectors : is_panel ? 1 : vectors / within;
            row += reductions *
                   (stage_cost + groups * (is_panel && within == 1 ? 1 : 1 + lane_fold_cost));
            if (work_.needs_whole_rows) row += groups * row_formula_cost;
            if (work_.needs_whole_rows) step += reductions * step_cost, traffic.to_columns *= 2;
            traffic.still_to_rows += reductions * 2 * transpose_cost(width);
        } else if (is_panel && within > 1) {
            step += reductions * lane_fold_cost;
        }
        if (within > 1)
            step += std::max(vectors - spill_free_vectors, 0.0) * (load_cost + store_cost) *
                    (reductions + double(box_.operands.size()));

        form.in_memory_order =
            form.kind == Form::bundle && !reduces_within(form) &&
            traffic.to_rows * steps + traffic.still_to_rows < traffic.to_columns * steps;
        step += form.in_memory_order ? traffic.to_rows : traffic.to_columns;
        row += form.in_memory_order ? traffic.still_to_rows : 0;
        const bool has_tail = !is_panel && loop.extent % lanes_ != 0;
        if (has_tail)
            row += (tail_cost + (vectors - 1) * (vector_.has_masks ? 1.5 : 4)) *
                   (loop.is_reduced && work_.needs_whole_rows ? 1 + reductions : 1);
        row += steps * step + call_cost / rows_in_a_call(form, accumulates);

        double rows = elements_ / double(width * loop.extent);
        // What is left over of the chunks costs half of one more than its share.
        if (const int64_t extent = form.chunk > 0 ? box_.axes[form.inner[0]].extent : 0;
            extent % width != 0)
            rows *= 1 + 0.5 * double(width) / double(extent);
        double total = rows * row;
        if (accumulates)
            total = rows * (std::max(row + steps * (load_cost + store_cost),
                                     has_tail ? masked_forwarding_cost : forwarding_cost) +
                            call_cost / 8) +
                    rows / reduced_ * (4 * call_cost + steps * accumulator_cost);
        if (folds)
            total += phase_cost + partial_cost * elements_ /
                                      (within * double(loop.is_reduced ? loop.extent : 1));
        // Each strip of a wide tensor starts the prefetcher anew.
        if (is_panel && form.chunk > 0 && loop.extent > 32)
            total += elements_ / lanes_ * line_cost * (elements_ > second_level_elements ? 6 : 1);
        return total / elements_ + vectors * size_cost;
    }

    double rows_in_a_call(const Form &form, bool accumulates) const {
        if (form.chunk > 0) return double(box_.axes[form.inner[0]].extent) / double(form.chunk);
        for (size_t axis = 0; axis < box_.axes.size(); ++axis)
            if (!form.holds_whole(axis) && (!accumulates || box_.axes[axis].is_reduced))
                return double(box_.axes[axis].extent);
        return 1;
    }

    const Box &box_;
    const Work &work_;
    const Vector &vector_;
    int lanes_;
    double elements_;
    bool keeps_order_;
    double reduced_ = 1; ///< The terms of each result.
    int reduced_axes_ = 0;
    Form best_{.cost = unfit};
};

/// Of doing without whole rows: a pass over the inputs for each reduction, and then a map.
double cost_in_passes(Box box, Work work, const Vector &vector) {
    const int reductions = std::exchange(work.reductions, 1);
    work.needs_whole_rows = false;
    Box inputs = box;
    while (inputs.operands.back().role != Role::input)
        inputs.operands.erase(inputs.operands.size() - 1);
    double row = 1;
    for (Axis &axis : box.axes)
        if (std::exchange(axis.is_reduced, false)) row *= double(axis.extent);
    const auto cost = [&](const Box &part) {
        return Chooser(part, work, vector).run().value_or(Form{.cost = unfit}).cost;
    };
    const double reducing = reductions * (cost(inputs) + 2 * row_pass_cost / row);
    work.reductions = 0;
    return reducing + cost(box);
}

/// Most boxes are long rows, and creation has no time to try anything else on them.
bool is_plainly_rows(const Box &box, const Work &work) {
    const Axis &row = box.axes[0];
    if (work.needs_whole_rows && needs_partials(box, {})) return false;
    if (box.axes.size() == 1) return true;
    for (size_t k = 0; k < box.operands.size(); ++k)
        if (row.strides[k] != 0 && !box.is_contiguous(k)) return false;
    return row.extent >= long_row && (row.is_reduced || work.reductions == 0);
}

} // namespace

double ideal_cost(const Box &box, const Work &work, const Vector &vector) {
    double cost = (step_cost + work.weight * instruction_cost) / vector.lanes;
    for (size_t k = 0; k < box.operands.size(); ++k) {
        const bool is_store = box.operands[k].role == Role::output;
        if (std::ranges::all_of(box.axes, [k](const Axis &axis) { return axis.strides[k] != 0; }))
            cost += (is_store ? store_cost : load_cost) / vector.lanes +
                    line_cost * (is_store ? 1.5 : 1) * size_of(box.operands[k].type) / cache_line;
    }
    return cost;
}

std::optional<Form> choose_form(const Box &box, const Work &work, const Vector &vector) {
    if (is_plainly_rows(box, work)) return Form{};
    const std::optional<Form> form = Chooser(box, work, vector).run();
    const bool is_doubtful = form && work.needs_whole_rows && box.elements() >= least_specialised &&
                             form->cost > 2 * ideal_cost(box, work, vector);
    return is_doubtful && cost_in_passes(box, work, vector) < form->cost ? std::nullopt : form;
}

} // namespace lanewise::plan
