// Exponentials, logarithms and erf.
#pragma once

#include "reference/formulas/common.hpp"

namespace lanewise::reference::formulas {

template <class Real>
constexpr auto exponentials = std::to_array<Function<Real>>({
    {
        .name = "exp",
        .value = [](const auto &a) { return exp(a.x); },
        .derivative = [](const auto &a) { return exp(a.x); },
        .derivative_from_dst = [](const auto &a) { return a.x; },
        .forward_ulp = 2,
        .special = at_zero_or_infinity,
    },
    {
        .name = "exp2",
        .value = [](const auto &a) { return exp2(a.x); },
        .derivative = [](const auto &a) { return exp2(a.x) * log(Real(2)); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "expm1",
        .value = [](const auto &a) { return expm1(a.x); },
        .derivative = [](const auto &a) { return exp(a.x); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "log",
        .value = [](const auto &a) { return log(a.x); },
        .derivative = [](const auto &a) { return 1 / a.x; },
        .forward_ulp = 2,
        .special = at_one,
        .into_domain = magnitude,
    },
    {
        .name = "log2",
        .value = [](const auto &a) { return log2(a.x); },
        .derivative = [](const auto &a) { return 1 / (a.x * log(Real(2))); },
        .special = at_one,
        .into_domain = magnitude,
    },
    {
        .name = "log10",
        .value = [](const auto &a) { return log10(a.x); },
        .derivative = [](const auto &a) { return 1 / (a.x * log(Real(10))); },
        .special = at_one,
        .into_domain = magnitude,
    },
    {
        .name = "log1p",
        .value = [](const auto &a) { return log1p(a.x); },
        .derivative = [](const auto &a) { return 1 / (1 + a.x); },
        .special = at_zero_or_infinity,
        .into_domain = magnitude,
    },
    {
        .name = "erf",
        .value = [](const auto &a) { return erf(a.x); },
        .derivative =
            [](const auto &a) {
                // exp would magnify the rounding error of the square.
                const Real square = a.x * a.x;
                const Real rest = isinf(square) ? 0 : fma(a.x, a.x, -square);
                return 2 / sqrt(pi<Real>()) * exp(-square) * abs(1 - rest);
            },
        .special = at_zero_or_infinity,
    },
});

} // namespace lanewise::reference::formulas
