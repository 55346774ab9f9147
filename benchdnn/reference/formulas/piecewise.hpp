// Functions made of lines, steps and one parabola.
#pragma once

#include "reference/formulas/common.hpp"

#include <algorithm>

namespace lanewise::reference::formulas {

template <class Real>
Real zero(const Arguments<Real> & /*unused*/) {
    return 0;
}

template <class Real>
Real sign(const Arguments<Real> &a) {
    return a.x > 0 ? 1 : a.x < 0 ? -1 : a.x;
}

template <class Real>
Real relu_derivative(const Arguments<Real> &a) {
    return a.x <= 0 ? 0 : 1;
}

template <class Real>
Real leaky_relu_derivative(const Arguments<Real> &a) {
    return a.x > 0 ? 1 : a.alpha;
}

template <class Real>
Real clip_derivative(const Arguments<Real> &a) {
    return a.x <= a.alpha || a.x >= a.beta ? 0 : 1;
}

template <class Real>
Real hardsigmoid(const Arguments<Real> &a) {
    const Real line = a.alpha == 0 && isinf(a.x) ? a.beta : fma(a.alpha, a.x, a.beta);
    return std::clamp(line, Real(0), Real(1));
}

// Picks by where x lies among the kinks of hardsigmoid.
template <class Real>
Real by_kinks(const Arguments<Real> &a, const Real &between, const Real &above) {
    const Real t = alpha_times_x(a);
    if (t <= -a.beta) return 0;
    return t >= rounded_once(a.compute_type, Real(1), std::minus(), a.beta) ? above : between;
}

inline bool at_nan(Point a) { return isnan(a.x); }
inline bool finite_parameters(Point a) { return finite_alpha(a) && isfinite(a.beta); }

template <class Real>
constexpr Function<Real> staircase(std::string_view name, typename Function<Real>::Formula value) {
    return {.name = name,
            .value = value,
            .derivative = zero,
            .forward_ulp = correctly_rounded,
            .backward_ulp = correctly_rounded,
            .gates_gradient = always};
}

template <class Real>
constexpr auto piecewise = std::to_array<Function<Real>>({
    {
        .name = "relu",
        .value = [](const auto &a) { return a.x <= 0 ? 0 : a.x; },
        .derivative = relu_derivative,
        .derivative_from_dst = relu_derivative,
        .forward_ulp = correctly_rounded,
        .backward_ulp = correctly_rounded,
        .unsigned_zero = [](Point a) { return a.x == 0 && std::signbit(a.x); },
        .gates_gradient = always,
    },
    {
        .name = "leaky_relu",
        .value = [](const auto &a) { return a.x > 0 ? a.x : a.alpha * a.x; },
        .derivative = leaky_relu_derivative,
        .derivative_from_dst = leaky_relu_derivative,
        .forward_ulp = correctly_rounded,
        .backward_ulp = correctly_rounded,
        .accepts_from_dst = alpha_not_negative,
    },
    {
        .name = "clip",
        .value = [](const auto &a) { return std::clamp(a.x, a.alpha, a.beta); },
        .derivative = clip_derivative,
        .derivative_from_dst = clip_derivative,
        .forward_ulp = correctly_rounded,
        .backward_ulp = correctly_rounded,
        .unsigned_zero = [](Point a) { return (a.x == 0) + (a.alpha == 0) + (a.beta == 0) > 1; },
        .gates_gradient = always,
        .accepts = [](Point a) { return a.alpha <= a.beta; },
    },
    {
        .name = "hardsigmoid",
        .value = hardsigmoid,
        .derivative = [](const auto &a) { return by_kinks<Real>(a, a.alpha, 0); },
        .activation = true,
        .any_gradient = at_nan,
        .accepts = finite_parameters,
    },
    {
        .name = "hardswish",
        .value = [](const auto &a) { return damped(a.x, hardsigmoid(a)); },
        .derivative =
            [](const auto &a) {
                const Real line = a.alpha == 0 ? a.beta : fma(2 * a.alpha, a.x, a.beta);
                return by_kinks<Real>(a, line, 1);
            },
        .activation = true,
        .any_gradient = at_nan,
        .accepts = finite_parameters,
    },
    {
        .name = "linear",
        .value = [](const auto &a) { return fma(a.alpha, a.x, a.beta); },
        .derivative = [](const auto &a) { return a.alpha; },
    },
    {
        .name = "abs",
        .value = [](const auto &a) { return abs(a.x); },
        .derivative = sign,
        .forward_ulp = correctly_rounded,
        .backward_ulp = correctly_rounded,
    },
    {
        .name = "neg",
        .value = [](const auto &a) { return -a.x; },
        .derivative = [](const auto &) { return Real(-1); },
        .forward_ulp = correctly_rounded,
        .backward_ulp = correctly_rounded,
    },
    staircase<Real>("sign", sign),
    staircase<Real>("round", [](const auto &a) { return rint(a.x); }),
    staircase<Real>("floor", [](const auto &a) { return floor(a.x); }),
    staircase<Real>("ceil", [](const auto &a) { return ceil(a.x); }),
    staircase<Real>("trunc", [](const auto &a) { return trunc(a.x); }),
});

} // namespace lanewise::reference::formulas
