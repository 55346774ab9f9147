#include "plan/form_cost.h"
#include "plan/patterns.h"

namespace lanewise::plan {
namespace {

// Costs are in cycles, beyond those of streaming the elements. Only their ratios matter.
constexpr double copy_row_cost = 12;
constexpr double row_sum_cost = 2;
/// To zero, flush, total and fold one vector of an accumulator.
constexpr double periodic_sum_cost = 34;
/// For each vector of a row that starts within one, and so splits moves across cache lines.
/// With a sum there are more streams, and no cycles to spare.
constexpr double misalignment_cost = 0.2;
constexpr double misaligned_sum_cost = 0.7;
constexpr double stretch_cost = 0.25;
/// For each vector of a row that is taken in strips, at each of which the prefetcher starts anew.
constexpr double strip_cost = 0.3;

/// For each vector: under a tenth of the time that streaming it takes.
constexpr double negligible_cost = 0.2;

/// `lanes` is a power of two.
double row_cost(int64_t length, int lanes) {
    const double vectors = double(length) / lanes;
    const bool has_tail = (length & (lanes - 1)) != 0;
    const double loops = has_tail ? 8 : (length & (4 * lanes - 1)) != 0 ? 5 : 3;
    // Waiting for memory hides most of a longer row's bookkeeping.
    return std::max(loops - 0.4 * vectors, loops / 4);
}

/// The same with the misalignment of rows that lie back to back.
double streamed_row_cost(int64_t length, int lanes, bool has_sum) {
    const double misaligned_share = 1 - double(std::min<int64_t>(length & -length, lanes)) / lanes;
    return row_cost(length, lanes) + misaligned_share * double(length) / lanes *
                                         (has_sum ? misaligned_sum_cost : misalignment_cost);
}

std::optional<Pattern::Kind> classify(const Box &box, size_t operand, size_t axes) {
    const Role role = box.operands[operand].role;
    const int64_t size = size_of(box.operands[operand].type);
    const int64_t repeat_stride = box.axes[axes].strides[operand];
    bool is_flat = true, is_fixed = true;
    int64_t stride = size;
    for (size_t k = 0; k < axes; stride *= box.axes[k++].extent) {
        is_flat = is_flat && box.axes[k].strides[operand] == stride;
        is_fixed = is_fixed && box.axes[k].strides[operand] == 0;
    }
    if (is_flat && repeat_stride == stride) return Pattern::flat;
    if (role == Role::output) return std::nullopt;
    if (repeat_stride == 0)
        return is_fixed && role == Role::input ? Pattern::uniform : Pattern::periodic;
    if (is_fixed && repeat_stride == size) return Pattern::stretched;
    return std::nullopt;
}

std::optional<Pattern> pattern_of(const Box &box, size_t axes) {
    Pattern pattern{axes};
    for (size_t operand = 0; operand < box.operands.size(); ++operand) {
        const auto kind = classify(box, operand, axes);
        if (!kind) return std::nullopt;
        pattern.kinds[operand] = *kind;
    }
    return pattern;
}

/// Sets the number of repeats that costs least, and returns that cost.
double choose_repeats(const Box &box, Pattern &pattern, DataType compute_type, int lanes) {

    // A row of repeats must fit an accumulator: with its ragged end it cannot be cut again.
    const int64_t longest_repeated = cached_strip_bytes / size_of(compute_type);
    int64_t base = 1;
    for (size_t k = 0; k < pattern.axes; ++k) base *= box.axes[k].extent;
    const int64_t available = box.axes[pattern.axes].extent, row = box.axes[0].extent;
    const auto elements = double(box.elements());

    double fixed = call_cost * elements / double(base * available), per_element = 0;

    for (size_t operand = 0; operand < box.operands.size(); ++operand) {
        if (pattern.kinds[operand] != Pattern::periodic) continue;
        double copies = 1;
        for (size_t k = pattern.axes + 1; k < box.axes.size(); ++k)
            if (box.axes[k].strides[operand] != 0) copies *= double(box.axes[k].extent);
        const double per_vector =
            box.operands[operand].role == Role::result ? periodic_sum_cost : 1;
        per_element += copies * (copy_row_cost / double(row) + per_vector / lanes);
        fixed += phase_cost;
    }
    // An accumulator's flush is two more calls every 16 rows.
    const bool has_sum = find(box.operands, Role::result) >= 0;
    const double flush_cost = has_sum ? call_cost / 8 : 0;
    const auto cost = [&](int64_t repeats) {
        const int64_t length = base * repeats;
        const double strips =
            length > longest_repeated ? (has_sum ? 3 : 1) * strip_cost * elements / lanes : 0;
        return fixed + strips + per_element * double(length) +
               (streamed_row_cost(length, lanes, has_sum) + flush_cost) * elements / double(length);
    };

    if (pattern.stretches()) {
        if (base >= long_row) return unfit;
        // The repeats that do not fill a vector are left to a second pass over the same lines.
        const double left_over = double(available % lanes) / double(available);

        fixed +=
            elements * (stretch_cost / lanes + left_over * 3 * row_cost(row, lanes) / double(row));
        pattern.repeats = lanes;
        return cost(lanes);
    }
    double least = cost(1);
    for (int64_t repeats = 2; repeats <= available && base * repeats <= longest_repeated;
         repeats *= 2)
        if (const double next = cost(repeats); next < least)
            least = next, pattern.repeats = repeats;
    return least;
}

} // namespace

std::optional<Pattern> choose_pattern(const Box &box, DataType compute_type, int lanes,
                                      double excess) {
    const Axis &row = box.axes[0];
    if (row.extent >= long_row || box.axes.size() == 1) return std::nullopt;

    const int sum = find(box.operands, Role::result);
    double per_row = streamed_row_cost(row.extent, lanes, sum >= 0);
    if (sum >= 0) per_row += row.strides[sum] == 0 ? row_sum_cost : call_cost / 8;
    // A row that is all tail has no whole vector whose moves would hide its branches and its sum.
    if (row.extent < lanes) per_row *= 2;
    if (per_row * lanes < negligible_cost * double(row.extent)) return std::nullopt;
    double least = std::min(per_row / double(row.extent), excess) * double(box.elements());

    std::optional<Pattern> best;
    for (size_t axes = 1; axes < box.axes.size() && least > 2 * call_cost; ++axes) {
        std::optional<Pattern> pattern = pattern_of(box, axes);
        if (!pattern) continue;
        // Lanes are permuted in f32 alone, and only those of inputs.
        if (pattern->stretches() &&
            (compute_type != LW_F32 || sum >= 0 || box.axes[axes].extent < lanes))
            continue;
        if (const double cost = choose_repeats(box, *pattern, compute_type, lanes); cost < least)
            least = cost, best = pattern;
    }

    return best;
}

} // namespace lanewise::plan
