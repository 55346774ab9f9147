// A polynomial that stands in for the reference over equally spaced inputs.
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <optional>

namespace benchdnn {

struct Quartic {
    std::array<double, 5> coefficients{}; // The constant comes first.

    double operator()(double u) const {
        const auto &c = coefficients;
        return (((c[4] * u + c[3]) * u + c[2]) * u + c[1]) * u + c[0];
    }
};

// The least and the most that a stand-in is taken to be off by, in ULP of f32.
constexpr double min_margin = 1e-6;
constexpr double max_margin = 0.002;

struct Fit {
    Quartic quartic; // Of the input's position. Just a constant if that is NaN or infinite.
    double margin = min_margin;
};

// Beyond the range of f32, all values of one sign are alike.
inline double saturated(double value) {
    return std::abs(value) >= 0x1p128 ? std::copysign(HUGE_VAL, value) : value;
}

// Fits positions 0 to `last`, which is at least 16. Absent unless the reference is smooth there,
// keeps its sign and stays within a factor of two, or is all NaN, or all saturated.
std::optional<Fit> fit_reference(const std::function<double(int)> &reference, int last);

} // namespace benchdnn
