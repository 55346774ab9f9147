#include "accuracy/fit.hpp"

#include <algorithm>
#include <cfloat>

namespace benchdnn {
namespace {

constexpr int node_count = 5;
using Nodes = std::array<double, node_count>;

// The error between the points where it is measured can be larger.
constexpr double safety_factor = 4;

// Below the normal numbers, an ULP shrinks no further.
double scale_of(double value) { return std::max<double>(std::abs(value), FLT_MIN); }

bool alike(double a, double b) {
    if (std::isnan(a) || std::isnan(b)) return std::isnan(a) && std::isnan(b);
    return std::signbit(a) == std::signbit(b) && scale_of(a) <= 2 * scale_of(b) &&
           scale_of(b) <= 2 * scale_of(a);
}

// Newton's divided differences, multiplied out.
Quartic interpolate(const Nodes &u, Nodes values) {
    for (int order = 1; order < node_count; ++order)
        for (int i = node_count - 1; i >= order; --i)
            values[i] = (values[i] - values[i - 1]) / (u[i] - u[i - order]);
    for (int order = node_count - 2; order >= 0; --order)
        for (int i = order; i < node_count - 1; ++i) values[i] -= u[order] * values[i + 1];
    return {values};
}

} // namespace

std::optional<Fit> fit_reference(const std::function<double(int)> &reference, int last) {
    const double first = saturated(reference(0));
    const auto probe = [&](int position) -> std::optional<double> {
        const double value = saturated(reference(position));
        if (!alike(value, first)) return std::nullopt;
        return value;
    };
    const auto at = [&](double share) { return std::floor(share * last); };

    const Nodes nodes = {0, at(1), at(0.5), at(0.146), at(0.854)}; // Chebyshev's extrema.
    Nodes values = {first};
    for (int i = 1; i < node_count; ++i) {
        const std::optional<double> value = probe(static_cast<int>(nodes[i]));
        if (!value) return std::nullopt;
        values[i] = *value;
    }

    const bool finite = std::isfinite(first);
    Fit fit{.quartic = finite ? interpolate(nodes, values) : Quartic{{first}}};
    // The ends' neighbours give away a staircase whose steps the other points happen to miss.
    for (const double position : {at(0.31), at(0.69), at(0.07), at(0.93), 1.0, last - 1.0}) {
        const std::optional<double> value = probe(static_cast<int>(position));
        if (!value) return std::nullopt;
        if (!finite) continue;
        const double ulps = std::abs(fit.quartic(position) - *value) / scale_of(*value) * 0x1p24;
        fit.margin = std::max(fit.margin, safety_factor * ulps);
        if (fit.margin > max_margin) return std::nullopt;
    }
    return fit;
}

} // namespace benchdnn
