#include "plan/shaping.h"

#include <limits>

namespace lanewise::plan {
namespace {

// Costs are in cycles, beyond those of streaming the elements. Only their ratios matter.
constexpr double phase_cost = 120;
constexpr double call_cost = 25;
constexpr double row_sum_cost = 8;
/// To zero, flush, total and fold one vector of an accumulator.
constexpr double accumulator_cost = 14;

/// Rows this long run at full speed as they are.
constexpr int64_t long_row = 256;
/// Repeats stop where a pattern would crowd the streams out of the first-level cache.
constexpr int64_t longest_repeated_bytes = accumulator_bytes;

double row_cost(int64_t length, int lanes) {
    const bool has_tail = (length & (lanes - 1)) != 0;
    return has_tail ? 12 : (length & (4 * lanes - 1)) != 0 ? 6 : 3;
}

std::optional<Pattern::Kind> classify(const Box &box, size_t operand, size_t axes) {
    const auto [place, type, role, lacks_padding] = box.operands[operand];
    bool is_flat = !lacks_padding, is_uniform = role == Role::input;
    int64_t stride = size_of(type);
    for (size_t k = 0; k <= axes; stride *= box.axes[k++].extent) {
        if (box.axes[k].extent == 1) continue;
        is_flat = is_flat && box.axes[k].strides[operand] == stride;
        is_uniform = is_uniform && box.axes[k].strides[operand] == 0;
    }
    if (is_flat) return Pattern::flat;
    if (is_uniform) return Pattern::uniform;
    if (role != Role::output && box.axes[axes].strides[operand] == 0) return Pattern::periodic;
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
double choose_repeats(const Box &box, Pattern &pattern, int lanes) {
    int64_t base = 1;
    for (size_t k = 0; k < pattern.axes; ++k) base *= box.axes[k].extent;
    const int64_t available = box.axes[pattern.axes].extent;
    const auto elements = double(box.elements());

    double fixed = call_cost * elements / double(base * available), per_element = 0;
    for (size_t operand = 0; operand < box.operands.size(); ++operand) {
        if (pattern.kinds[operand] != Pattern::periodic) continue;
        double copies = 1;
        for (size_t k = pattern.axes + 1; k < box.axes.size(); ++k)
            if (box.axes[k].strides[operand] != 0) copies *= double(box.axes[k].extent);
        const double per_vector = box.operands[operand].role == Role::sum ? accumulator_cost : 1;
        const int64_t row = box.axes[0].extent;
        per_element += copies * (row_cost(row, lanes) / double(row) + per_vector / lanes);
        fixed += phase_cost;
    }
    // An accumulator's flush is two more calls every 16 rows.
    const double flush_cost = box.find(Role::sum) < 0 ? 0 : call_cost / 8;
    const auto cost = [&](int64_t repeats) {
        const int64_t length = base * repeats;
        // Rows that start within a vector split their loads and stores across cache lines.
        const double misaligned = length % lanes == 0 ? 0 : 0.3 * elements / lanes;
        return fixed + misaligned + per_element * double(length) +
               (row_cost(length, lanes) + flush_cost) * elements / double(length);
    };

    const int64_t most = std::min(available, longest_repeated_bytes / 4 / base);
    double least = cost(1);
    for (int64_t repeats = 2; repeats <= most; repeats *= 2)
        if (const double next = cost(repeats); next < least)
            least = next, pattern.repeats = repeats;
    return least;
}

} // namespace

std::optional<Pattern> choose_pattern(Box &box, int lanes) {
    const Axis &row = box.axes[0];
    const bool is_widened = row.padding > 0;
    if (!is_widened && (row.extent >= long_row || box.axes.size() == 1)) return std::nullopt;

    const int sum = box.find(Role::sum);
    const double per_row =
        row_cost(row.extent, lanes) + (sum >= 0 && row.strides[sum] == 0 ? row_sum_cost : 0);
    double least = is_widened ? std::numeric_limits<double>::infinity()
                              : per_row * double(box.elements()) / double(row.extent);
    std::optional<Pattern> best;
    for (size_t axes = 1; axes < box.axes.size() && least > phase_cost; ++axes) {
        std::optional<Pattern> pattern = pattern_of(box, axes);
        if (!pattern) continue;
        if (const double cost = choose_repeats(box, *pattern, lanes); cost < least)
            least = cost, best = pattern;
    }
    if (best || !is_widened) return best;
    box.axes.insert(1, {});
    return pattern_of(box, 1);
}

void choose_vector_axis(Box &box, int lanes) {
    if (box.axes.size() == 1) return;
    const auto cost_per_element = [&](const Axis &axis) {
        double per_lane = 0, per_row = row_cost(axis.extent, lanes);
        for (size_t k = 0; k < box.operands.size(); ++k) {
            const auto [place, type, role, lacks_padding] = box.operands[k];
            if (axis.strides[k] == 0 && role == Role::sum) per_row += row_sum_cost;
            if (axis.strides[k] == 0 || axis.strides[k] == size_of(type)) continue;
            // A long stride brings a whole cache line for each lane.
            per_lane += (role == Role::input ? 1 : 1.5) * (std::abs(axis.strides[k]) > 32 ? 2 : 1);
        }
        return per_lane + (per_row + per_lane * lanes / 2) / double(axis.extent);
    };
    Axis *best = std::ranges::min_element(box.axes, {}, cost_per_element);
    std::rotate(box.axes.begin(), best, best + 1);
}

} // namespace lanewise::plan
