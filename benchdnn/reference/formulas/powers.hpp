// Powers and roots.
#pragma once

#include "reference/formulas/common.hpp"

namespace lanewise::reference::formulas {

template <class Real>
Real scaled_power(const Real &scale, const Real &base, const Real &exponent) {
    return damped<Real>(pow(base, exponent), scale);
}

// The cases of C99 Annex F, and an alpha of 0.
inline bool pow_is_special(Point a) {
    return at_zero_or_infinity(a) || at_one(a) || a.beta == 0 || isinf(a.beta) || a.alpha == 0;
}

template <class Real>
constexpr auto powers = std::to_array<Function<Real>>({
    {
        .name = "sqrt",
        .value = [](const auto &a) { return sqrt(a.x); },
        .derivative = [](const auto &a) { return 1 / (2 * sqrt(a.x)); },
        .derivative_from_dst = [](const auto &a) { return 1 / (2 * a.x); },
        .forward_ulp = correctly_rounded,
        .into_domain = magnitude,
    },
    {
        .name = "rsqrt",
        .value = [](const auto &a) { return 1 / sqrt(a.x); },
        .derivative = [](const auto &a) { return -1 / (2 * a.x * sqrt(a.x)); },
        .special = at_zero_or_infinity,
        .into_domain = magnitude,
    },
    {
        .name = "reciprocal",
        .value = [](const auto &a) { return 1 / a.x; },
        .derivative = [](const auto &a) { return -1 / (a.x * a.x); },
        .forward_ulp = correctly_rounded,
    },
    {
        .name = "square",
        .value = [](const auto &a) { return a.x * a.x; },
        .derivative = [](const auto &a) { return 2 * a.x; },
        .forward_ulp = correctly_rounded,
    },
    {
        .name = "pow",
        .value = [](const auto &a) { return scaled_power(a.alpha, a.x, a.beta); },
        .derivative = [](const auto &a) -> Real {
            if (a.beta == 0) return 0;
            const Real exponent = rounded_once(a.compute_type, a.beta, std::minus(), Real(1));
            return scaled_power(a.alpha * a.beta, a.x, exponent);
        },
        .special = pow_is_special,
        .unsigned_zero = [](Point a) { return a.alpha == 0; },
        .gates_gradient = [](Point a) { return a.beta == 0; },
        .accepts = finite_alpha,
        .into_domain = [](Point a) { return a.beta == trunc(a.beta) ? a.x : magnitude(a); },
    },
});

} // namespace lanewise::reference::formulas
