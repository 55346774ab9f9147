#include "plan/form_cost.h"

#include <bit>

namespace lanewise::plan {
namespace {

// For each vector:
constexpr double instruction_cost = 0.3;
constexpr double load_cost = 0.5;
constexpr double store_cost = 1;
constexpr double address_cost = 0.25; ///< If it lies a stride from the last.
constexpr double mask_cost = 0.5;
constexpr double shuffle_cost = 1.8; ///< To transpose it.
constexpr double lane_fold_cost = 3;
constexpr double row_formula_cost = 8;  ///< To make something of a reduction's result.
constexpr double accumulator_cost = 12; ///< To clear and total it.
// For each of what they name:
constexpr double line_cost = 1.5; ///< From the second-level cache.
constexpr double step_cost = 0.5;
constexpr double stage_cost = 4;
constexpr double tail_cost = 3;
constexpr double partial_cost = 0.4; ///< To store it, and fold it in f64.
/// A row waits for the one before to reach the accumulator, and longer through a masked store.
constexpr double forwarding_cost = 8;
constexpr double masked_forwarding_cost = 18;
/// What each vector of a step must save on each element, to be worth compiling.
constexpr double size_cost = 0.002;

constexpr int64_t first_level_bytes = 32768;
/// Lines this far apart crowd into one or two sets of the first-level cache.
constexpr int64_t conflicting_stride = 2048;
/// The prefetcher keeps track of this many rows.
constexpr int64_t prefetched_rows = 32;
constexpr int64_t lines_in_a_set = 8;

double transpose_cost(int64_t vectors) {
    const double share = vectors == 1 ? 0 : vectors == 2 ? 0.5 : vectors % 2 == 0 ? 0.8 : 1;
    return share * double(vectors) * shuffle_cost;
}

/// A line that is stored is also written back.
double memory_cost(double bytes, bool is_store) {
    return bytes / cache_line * line_cost * (is_store ? 1.5 : 1);
}

class Estimate {
public:
    Estimate(const Box &box, const Work &work, const Vector &vector, Form &form)
        : box_(box), work_(work), vector_(vector), form_(form), loop_(box.axes[form.loop]),
          is_panel_(form.kind == Form::panel),
          has_stages_(work.needs_whole_rows && loop_.is_reduced),
          has_tail_(!is_panel_ && loop_.extent % vector.lanes != 0), width_(form.width(box)),
          vectors_(double(is_panel_ ? ceil_div(width_, vector.lanes) : width_)),
          steps_(double(is_panel_ ? loop_.extent : ceil_div(loop_.extent, vector.lanes))),
          step_(step_cost + vectors_ * work.weight * instruction_cost) {
        for (size_t axis : form.inner)
            if (box.axes[axis].is_reduced && form.holds_whole(axis))
                terms_in_step_ *= double(box.axes[axis].extent);
    }

    double run() && {
        const bool has_partials = needs_partials(box_, form_);
        const bool accumulates = has_partials && form_.kind == Form::plain && !loop_.is_reduced;
        bool folds = has_partials && !accumulates;
        for (size_t k = 0; k < box_.operands.size(); ++k) {
            const bool may_stand_in =
                box_.operands[k].role == Role::result && !work_.needs_whole_rows;
            if ((may_stand_in && has_partials) || add_operand(k)) continue;
            if (!may_stand_in) return unfit;
            folds = true;
        }
        if (form_.kind == Form::bundle && form_.chunk > 0 && !has_tile_) return unfit;
        const double terms_in_row = terms_in_step_ * double(loop_.is_reduced ? loop_.extent : 1);
        // A fold that only handed its terms on would never end.
        if (folds && terms_in_row == 1 && work_.formula == KernelSpec::Formula::copy) return unfit;

        add_reductions();
        add_transposes();
        add_spills();
        if (has_tail_)
            row_ += (tail_cost + (vectors_ - 1) * (vector_.has_masks ? 1.5 : 4)) *
                    (has_stages_ ? 1 + work_.reductions : 1);
        row_ += steps_ * step_ + call_cost / rows_in_a_call(accumulates);
        if (accumulates) add_accumulator();

        const auto elements = double(box_.elements());
        const double folding = folds ? phase_cost / elements + partial_cost / terms_in_row : 0;
        return row_ / double(width_ * loop_.extent) * left_over_factor() + folding + strip_cost() +
               vectors_ * size_cost;
    }

private:
    bool add_operand(size_t operand) {
        const Placement placement = place(box_, form_, operand);
        if (!fits(placement, vector_.lanes)) return false;
        const Role role = box_.operands[operand].role;
        const bool is_store = role == Role::output || role == Role::result;
        if (advances(placement.access)) {
            add_moving(placement, size_of(box_.operands[operand].type), is_store);
            return true;
        }
        const bool is_spread = placement.access != Access::repeated;
        row_ += move_cost(placement.width * (is_spread ? vector_.lanes : 1), is_store);
        if (placement.width > 1 && !is_store) row_in_memory_order_ += transpose_cost(width_);
        return true;
    }

    void add_moving(const Placement &placement, int64_t size, bool is_store) {
        const auto [is_possible, access, weights, stride, width, is_in_order] = placement;
        const double reads = has_stages_ && !is_store ? 2 : 1,
                     columns = is_panel_ ? 1 : vector_.lanes;
        if (!is_store && access != Access::per_step)
            live_vectors_ += double(is_panel_ ? vectors_ : width);
        if (access == Access::per_step)
            step_ += reads * (is_store ? store_cost : load_cost);
        else if (access <= Access::planar)
            step_ += reads * (move_cost(width * vector_.lanes, is_store) +
                              (access == Access::planar ? address_cost * double(width) : 0));
        else
            step_ += reads * columns *
                     (move_cost(width, is_store) + (access == Access::block ? 0 : address_cost));

        // A column that is far from the next brings whole lines, and may straddle two.
        const int64_t bytes = width * size,
                      apart = access == Access::planar ? bytes : std::abs(stride);
        const int64_t lines =
            round_up(bytes, cache_line) + (apart % cache_line == 0 ? 0 : cache_line / 2);
        const int64_t reach = std::max(bytes, std::min(apart, lines));
        // Lines that are used in parts must stay until their last part is.
        const bool keeps_lines = access == Access::planar
                                     ? width > lines_in_a_set && size * vector_.lanes < cache_line
                                     : reach > bytes;
        const bool conflicts = keeps_lines && stride % conflicting_stride == 0;
        const double fetches =
            (loop_.extent * reach > first_level_bytes ? reads : 1) * (conflicts ? 4 : 1);
        step_ += fetches * memory_cost(columns * double(reach), is_store);

        // A narrow tile drops the shuffles for the columns that it lacks.
        const double to_columns =
            access == Access::contiguous ? transpose_cost(width)
            : access == Access::tile
                ? transpose_cost(vector_.lanes) * (0.5 + 0.5 * double(width) / vector_.lanes)
                : 0;
        step_in_columns_ += reads * to_columns;
        step_in_memory_order_ += is_in_order ? 0 : reads * (to_columns + transpose_cost(width_));
        has_tile_ = has_tile_ || access == Access::tile;
    }

    /// Of `elements` that are contiguous.
    double move_cost(int64_t elements, bool is_store) const {
        const double whole = is_store ? store_cost : load_cost;
        const int64_t vectors = elements / vector_.lanes, rest = elements % vector_.lanes;
        const int pieces = vector_.has_masks ? rest > 0 : std::popcount(uint64_t(rest));
        return double(vectors) * whole + pieces * (whole + mask_cost);
    }

    void add_reductions() {
        const double reductions = work_.reductions;
        const bool joins_vectors = terms_in_step_ > 1,
                   joins_lanes = is_panel_ ? joins_vectors : loop_.is_reduced;
        const double results = is_panel_ && joins_vectors ? 1 : vectors_ / terms_in_step_;
        (loop_.is_reduced ? row_ : step_) +=
            joins_lanes ? reductions * results * lane_fold_cost : 0;

        if (!loop_.is_reduced) return;
        row_ += reductions * (stage_cost + results) +
                (has_stages_ ? reductions * results * row_formula_cost : 0);
        step_ += has_stages_ ? reductions * step_cost : 0;
        row_in_memory_order_ += reductions * 2 * transpose_cost(width_);
    }

    void add_transposes() {
        const double in_columns = steps_ * step_in_columns_,
                     in_memory_order = steps_ * step_in_memory_order_ + row_in_memory_order_;
        form_.in_memory_order = form_.kind == Form::bundle && !form_.reduces_within(box_) &&
                                in_memory_order < in_columns;
        row_ += form_.in_memory_order ? in_memory_order : in_columns;
    }

    /// Vectors that meet each other are all alive at once, and beyond these wait on the stack.
    void add_spills() {
        const double in_registers = vector_.has_masks ? 20 : 10;
        const bool transposes =
            !is_panel_ && (form_.in_memory_order ? step_in_memory_order_ : step_in_columns_) > 0;
        if (terms_in_step_ > 1 || transposes)
            step_ += std::max(live_vectors_ - in_registers, 0.0) * (load_cost + store_cost) *
                     (work_.reductions + 2);
    }

    /// A flush is one more call in every eight rows, and a result takes four.
    void add_accumulator() {
        row_ = std::max(row_ + steps_ * (load_cost + store_cost),
                        has_tail_ ? masked_forwarding_cost : forwarding_cost);
        row_ += call_cost / 8 + (4 * call_cost + steps_ * accumulator_cost) / double(box_.terms());
    }

    double rows_in_a_call(bool accumulates) const {
        if (form_.chunk > 0) return double(box_.axes[form_.inner[0]].extent) / double(form_.chunk);
        for (size_t axis = 0; axis < box_.axes.size(); ++axis)
            if (!form_.holds_whole(axis) && (!accumulates || box_.axes[axis].is_reduced))
                return double(box_.axes[axis].extent);
        return 1;
    }

    /// What is left over of the chunks costs half a chunk more than its share.
    double left_over_factor() const {
        const int64_t extent = form_.chunk > 0 ? box_.axes[form_.inner[0]].extent : 0;
        return extent % width_ == 0 ? 1 : 1 + 0.5 * double(width_) / double(extent);
    }

    /// Panels that go down a tall, wide tensor outrun the prefetcher.
    double strip_cost() const {
        if (!is_panel_ || form_.chunk == 0 || loop_.extent <= prefetched_rows) return 0;
        return live_vectors_ / vectors_ * line_cost / vector_.lanes *
               (box_.elements() > second_level_elements ? 6 : 1);
    }

    const Box &box_;
    const Work &work_;
    const Vector &vector_;
    Form &form_;
    const Axis &loop_;
    bool is_panel_;
    bool has_stages_;
    bool has_tail_;
    bool has_tile_ = false;
    int64_t width_;
    double vectors_; ///< In a step.
    double steps_;   ///< In a row.
    double terms_in_step_ = 1;
    double live_vectors_ = 0; ///< Those that a step loads.

    // The cycles so far. Those of transposes depend on the order of a bundle's vectors.
    double step_;
    double row_ = stage_cost;
    double step_in_columns_ = 0;
    double step_in_memory_order_ = 0;
    double row_in_memory_order_ = 0;
};

} // namespace

void estimate(const Box &box, const Work &work, const Vector &vector, Form &form) {
    form.cost = Estimate(box, work, vector, form).run();
}

double ideal_cost(const Box &box, const Work &work, const Vector &vector) {
    double cost = (step_cost + work.weight * instruction_cost) / vector.lanes;
    for (size_t k = 0; k < box.operands.size(); ++k) {
        const bool is_store = box.operands[k].role == Role::output;
        if (std::ranges::all_of(box.axes, [k](const Axis &axis) { return axis.strides[k] != 0; }))
            cost += (is_store ? store_cost : load_cost) / vector.lanes +
                    memory_cost(size_of(box.operands[k].type), is_store);
    }
    return cost;
}

} // namespace lanewise::plan
