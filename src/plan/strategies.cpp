#include "plan/strategies.h"

#include "core/integers.h"
#include "plan/form_cost.h"
#include "plan/patterns.h"

namespace lanewise::plan {
namespace {

/// A long row of a map is cut into tasks of about this many elements, which start on cache lines.
constexpr int64_t map_task = 256;
constexpr int64_t longest_map_row = 4096;
/// Strips for the first-level cache are too short for the prefetcher, which starts anew on each.
constexpr int64_t strip_bytes = 32768;
/// A longer row of tiles would push its half-read lines and their pages out of reach.
constexpr int64_t longest_tiled_row = 256;

StepShape step_shape(const Box &box, const Vector &vector) {
    const Form &form = box.form;
    StepShape step{.in_memory_order = form.in_memory_order, .reduces_steps = box.row().is_reduced};
    step.reduces_lanes = form.kind == Form::panel ? box.axes[0].is_reduced : step.reduces_steps;
    if (form.kind == Form::panel) step.panel = uint8_t(box.axes[0].extent);
    for (size_t k = 0; form.kind == Form::bundle && k < form.inner.size(); ++k) {
        step.bundle[k] = uint8_t(box.axes[k].extent);
        step.reduces_bundle[k] = box.axes[k].is_reduced;
    }
    // Only a contiguous row is promised an order, and a short loop has no need of chains.
    const bool is_short_loop =
        form.kind != Form::plain && step.reduces_steps && box.row().extent <= 8;
    if (step.reduces() && !is_short_loop) step.ways = uint8_t(vector.ways);
    return step;
}

/// In a copy, narrow elements that stay together can move as wider ones.
void pair_elements(Box &box) {
    while (size_of(box.operands[0].type) < 4 && box.axes[0].extent % 2 == 0 &&
           box.is_contiguous(0) && box.is_contiguous(1)) {
        box.axes[0].extent /= 2;
        for (size_t k : {0, 1}) {
            box.operands[k].type = twice_as_wide(box.operands[k].type);
            box.axes[0].strides[k] *= 2;
        }
        normalise(box);
    }
}

/// If an operand's columns use only part of each line, makes the next rows those that use the rest.
bool bring_neighbours_forward(Box &box) {
    Axis *const rows = box.axes.begin() + box.row_axes();
    const auto distance = [&](size_t k) {
        return [k](const Axis &axis) { return std::abs(axis.strides[k]) - uint64_t{1}; };
    };
    for (size_t k = box.operands.size(); rows != box.axes.end() && k-- > 0;) {
        if (std::abs(box.row().strides[k]) <= cache_line) continue;
        Axis *const nearest = std::ranges::min_element(rows, box.axes.end(), {}, distance(k));
        if (distance(k)(*nearest) >= cache_line - 1) continue;
        std::rotate(rows, nearest, nearest + 1);
        return true;
    }
    return false;
}

} // namespace

Vector PhaseBuilder::vector_for(const Work &work) const {
    // Narrow vectors come with half the registers, and without masks.
    const bool is_wide = vector_bytes_ >= 64;
    return {vector_bytes_ / size_of(work.compute_type), is_wide ? 4 : 2, is_wide};
}

void PhaseBuilder::add(Box &box, const Work &work) {
    normalise(box);
    if (work.keeps_bits && find(box.operands, Role::mask) < 0) pair_elements(box);
    if (is_plainly_rows(box, work)) return add_rows(box, work);
    const Vector vector = vector_for(work);
    const Form form = choose_form(box, work, vector).value();
    const double excess = form.cost - ideal_cost(box, work, vector);
    // Rows that must keep their order stay as they lie, and so do whole rows that only one form
    // takes.
    const bool may_move =
        !has_contiguous_rows(box, work) &&
        (!work.needs_whole_rows || std::ranges::count(box.axes, true, &Axis::is_reduced) == 1);
    if (may_move && box.elements() >= least_specialised &&
        (box.operands.size() == 2 ? transpose_in_two_steps(box, work, form.cost)
                                  : reorder_inputs(box, excess)))
        return add(box, work);
    // The planner's own copies and folds are too small to repay a pattern.
    if (may_move && work.formula == KernelSpec::Formula::primitive && !work.needs_whole_rows) {
        // A panel of whole vectors keeps in registers what a pattern would stream from scratch.
        const bool is_block =
            form.kind == Form::panel && form.loop == 1 && box.axes[0].extent % vector.lanes == 0;
        if (const auto pattern =
                choose_pattern(box, work.compute_type, vector.lanes, is_block ? 0 : excess))
            return add_pattern(box, *pattern, work);
    }
    arrange(box, form);
    add_rows(box, work);
}

bool PhaseBuilder::add_with_zeros(Box &box, int64_t run, int64_t padding, const Work &work) {
    // In cycles for each run: a masked store of zeros, and its line once more.
    constexpr double fill_cost = 4;
    const Vector vector = vector_for(work);
    normalise(box);
    if (vector.lanes > most_bundle_lanes || box.elements() < least_specialised) return false;
    const double apart = choose_form(box, work, vector).value().cost + fill_cost / double(run);
    box.operands.back().padding = uint8_t(padding);
    const std::optional<Form> form = choose_form(box, work, vector);
    if (!form || form->chunk > 0 || form->cost > apart) return false;
    arrange(box, *form);
    add_map(box, work, false);
    return true;
}

bool PhaseBuilder::takes_whole_rows(Box &box, const Work &work) const {
    normalise(box);
    return is_plainly_rows(box, work) || suits_whole_rows(box, work, vector_for(work));
}

void PhaseBuilder::add_rows(Box &box, const Work &work) {
    const int result = work.needs_whole_rows ? -1 : find(box.operands, Role::result);
    const bool is_tiled = box.form.chunk > 0;
    if (is_tiled && !box.axes[0].is_reduced) cut_chunks(box, work);
    NextBox fold;
    if (result >= 0 && needs_partials(box, box.form)) {
        if (box.form.kind == Form::plain && !box.row().is_reduced)
            return add_accumulation(box, work);
        fold = with_partials(box, result, work);
    } else if (result >= 0 && !fits(place(box, box.form, result), vector_for(work).lanes)) {
        fold = with_partials(box, result, work);
    }

    // With results of its own, what is left over of a reduced axis is a box like any other.
    if (box.form.chunk > 0) cut_chunks(box, work);
    if (box.row().is_reduced)
        add_reduction_along(box, work);
    else
        add_map(box, work, is_tiled || bring_neighbours_forward(box));
    add_fold(fold, work);
}

void PhaseBuilder::cut_chunks(Box &box, const Work &work) {
    const int64_t chunk = std::exchange(box.form.chunk, 0);
    if (const int64_t count = box.axes[0].extent % chunk; count > 0)
        add_left_over(box, 0, count, work);
    Axis chunks = box.axes[0];
    chunks.extent /= chunk;
    for (int64_t &stride : chunks.strides) stride *= chunk;
    box.axes[0].extent = chunk;
    if (chunks.extent > 1) box.axes.insert(box.row_axes(), chunks);
}

void PhaseBuilder::add_left_over(Box &box, size_t axis, int64_t count, const Work &work) {
    const NextBox rest = std::make_unique<Box>(box);
    rest->form = {};
    rest->axes[axis].extent = count;
    box.axes[axis].extent -= count;
    for (size_t k = 0; k < box.operands.size(); ++k)
        rest->operands[k].place.offset += box.axes[axis].extent * box.axes[axis].strides[k];
    add(*rest, work);
}

void PhaseBuilder::add_map(Box &box, const Work &work, bool is_tiled) {
    const size_t rows = box.row_axes();
    const bool has_rows = box.axes.size() > rows;
    bool shares_a_row = false;
    for (size_t k = 0; has_rows && k < box.operands.size(); ++k)
        if (box.row().strides[k] != 0 && box.axes[rows].strides[k] == 0) shares_a_row = true;

    // A long row that all rows read is taken in strips, each of which stays in cache.
    const int64_t length = box.row().extent, width = box.form.width(box);
    const int64_t strip =
        is_tiled ? longest_tiled_row : strip_bytes / size_of(work.compute_type) / width;
    const bool may_cut = box.last_length == 0;
    const bool in_strips =
        may_cut && has_rows && (is_tiled ? length > strip : shares_a_row && length > 2 * strip);
    const int64_t task = round_up(ceil_div(map_task, width), cache_line);
    const bool in_tasks =
        may_cut && !in_strips && length * width > longest_map_row && length > 4 * task;
    if (in_strips) {
        cut_rows_evenly(box, strip);
        std::swap(box.axes[rows], box.axes[rows + 1]);
    }
    if (in_tasks) cut_rows(box, task);
    add_phase(box, work).rows_join = in_tasks;
}

Phase &PhaseBuilder::add_phase(const Box &box, const Work &work) {
    const bool is_main = work.formula == KernelSpec::Formula::primitive;
    // The main phase often stands alone or before one fold, and moving phases is not cheap.
    if (plan_.phases.empty()) plan_.phases.reserve(is_main ? 1 + work.reductions : 4);
    Phase &phase = plan_.phases.emplace_back();
    phase.pass = work.pass;
    phase.kernel.head = {.formula = work.formula,
                         .compute_type = uint8_t(work.compute_type),
                         .combine = is_main ? Combine::sum : work.combine,
                         .step = step_shape(box, vector_for(work))};
    const std::span loops = std::span(box.axes).subspan(box.row_axes());
    if (!loops.empty()) phase.rows = loops[0];
    for (size_t k = 0; k < box.operands.size(); ++k) {
        const auto &[at, type, role, is_stretched, padding] = box.operands[k];
        Placement placement = place(box, box.form, k);
        if (placement.access == Access::per_row && phase.rows.strides[k] == 0 &&
            role == Role::input)
            placement.access = Access::scalar;
        if (is_stretched) placement.access = Access::stretched;
        phase.kernel.operands.emplace_back(uint8_t(type), placement.access, role, placement.weights,
                                           padding);
        phase.places.push_back(at);
        phase.row.strides[k] = placement.stride;
    }
    if (work.parameters) {
        phase.row.strides[phase.places.size()] = parameter_bytes;
        phase.kernel.operands.push_back(
            {uint8_t(work.compute_type), Access::scalar, Role::parameters});
        phase.places.push_back(*work.parameters);
    }

    phase.row.extent = box.row().extent;
    phase.last_length = box.last_length > 0 ? box.last_length : phase.row.extent;
    phase.tasks = 1;
    if (loops.size() > 1) phase.outer.assign(loops.begin() + 1, loops.end());
    for (size_t k = 0; k < loops.size(); ++k) {
        if (loops[k].is_ragged) phase.ragged_loop = int(k);
        phase.tasks *= loops[k].extent;
    }
    phase.columns = phase.tasks * phase.row.extent;
    return phase;
}

} // namespace lanewise::plan
