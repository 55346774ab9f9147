// Tries the forms that could suit a box, from the simplest kernel on.
#include "plan/form_cost.h"

#include <bit>

namespace lanewise::plan {
namespace {

/// A pass reads and writes one more tensor, which has an element for each row.
constexpr double row_pass_cost = 1;

/// A form within this of the ideal ends the search.
constexpr double tolerated_excess = 1.3;

/// In instructions, which bounds the time to compile it.
constexpr int64_t heaviest_bundle = 1024;
constexpr int64_t widest_panel = 128;
constexpr size_t most_bundled_axes = 6;

class Chooser {
public:
    Chooser(const Box &box, const Work &work, const Vector &vector)
        : box_(box), work_(work), vector_(vector), lanes_(vector.lanes),
          keeps_order_(has_contiguous_rows(box, work)) {}

    std::optional<Form> run() && {
        const size_t axes = box_.axes.size();
        const bool is_large = box_.elements() >= least_specialised;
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
        estimate(box_, work_, vector_, form);
        if (form.cost < best_.cost) best_ = form;
    }

    bool may_reduce(const Form &form) const {
        const Axis &loop = box_.axes[form.loop];
        if (work_.needs_whole_rows && needs_partials(box_, form)) return false;
        // What is left over of the chunks could not have the ragged end of a row that is cut.
        if (form.chunk > 0 && form.reduces_within(box_) && loop.is_reduced &&
            loop.extent > longest_reduced_row(box_, form))
            return false;
        if (!keeps_order_) return true;
        if (form.kind == Form::plain) return loop.is_reduced;
        const bool is_one_run =
            work_.run_along == 0 ||
            form.width(box_) <= int64_t{work_.run_along} * vector_.ways * lanes_;
        return form.inner.size() == 1 && form.chunk == 0 && form.reduces_within(box_) && is_one_run;
    }

    const Box &box_;
    const Work &work_;
    const Vector &vector_;
    int lanes_;
    bool keeps_order_;

    Form best_{.cost = unfit};
};

/// Of doing without whole rows: a pass over the inputs for each reduction, and then a map.
double cost_in_passes(Box box, Work work, const Vector &vector) {
    const int reductions = std::exchange(work.reductions, 1);
    work.needs_whole_rows = false;
    Box inputs = box;
    while (inputs.operands.back().role != Role::input)
        inputs.operands.erase(inputs.operands.size() - 1);
    for (Axis &axis : box.axes) axis.is_reduced = false;
    const auto cost = [&](const Box &part) {
        return Chooser(part, work, vector).run().value_or(Form{.cost = unfit}).cost;
    };
    const double reducing =
        reductions * (cost(inputs) + 2 * row_pass_cost / double(inputs.terms()));
    work.reductions = 0;
    return reducing + cost(box);
}

} // namespace

bool is_plainly_rows(const Box &box, const Work &work) {
    const Axis &row = box.axes[0];
    if (work.needs_whole_rows && needs_partials(box, {})) return false;
    if (box.axes.size() == 1) return true;
    for (size_t k = 0; k < box.operands.size(); ++k)
        if (row.strides[k] != 0 && !box.is_contiguous(k)) return false;
    return row.extent >= long_row && (row.is_reduced || work.reductions == 0);
}

std::optional<Form> choose_form(const Box &box, const Work &work, const Vector &vector) {
    return Chooser(box, work, vector).run();
}

bool suits_whole_rows(const Box &box, const Work &work, const Vector &vector) {
    const std::optional<Form> form = choose_form(box, work, vector);
    if (!form) return false;
    return box.elements() < least_specialised || form->cost <= 2 * ideal_cost(box, work, vector) ||
           form->cost <= cost_in_passes(box, work, vector);
}

} // namespace lanewise::plan
