// The circular and hyperbolic functions, and their inverses. tanh is among the activations.
#pragma once

#include "reference/formulas/common.hpp"

namespace lanewise::reference::formulas {

inline double between_the_ones(Point a) { return a.x / (1 + abs(a.x)); }

template <class Real>
constexpr auto trigonometry = std::to_array<Function<Real>>({
    {
        .name = "sin",
        .value = [](const auto &a) { return sin(a.x); },
        .derivative = [](const auto &a) { return cos(a.x); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "cos",
        .value = [](const auto &a) { return cos(a.x); },
        .derivative = [](const auto &a) { return -sin(a.x); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "tan",
        .value = [](const auto &a) { return tan(a.x); },
        .derivative = [](const auto &a) { return 1 + pow(tan(a.x), 2); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "asin",
        .value = [](const auto &a) { return asin(a.x); },
        .derivative = [](const auto &a) { return 1 / sqrt(one_minus_square(a.x)); },
        .special = at_zero_or_infinity,
        .into_domain = between_the_ones,
    },
    {
        .name = "acos",
        .value = [](const auto &a) { return acos(a.x); },
        .derivative = [](const auto &a) { return -1 / sqrt(one_minus_square(a.x)); },
        .special = at_one,
        .into_domain = between_the_ones,
    },
    {
        .name = "atan",
        .value = [](const auto &a) { return atan(a.x); },
        .derivative = [](const auto &a) { return 1 / (1 + a.x * a.x); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "sinh",
        .value = [](const auto &a) { return sinh(a.x); },
        .derivative = [](const auto &a) { return cosh(a.x); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "cosh",
        .value = [](const auto &a) { return cosh(a.x); },
        .derivative = [](const auto &a) { return sinh(a.x); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "asinh",
        .value = [](const auto &a) { return asinh(a.x); },
        .derivative = [](const auto &a) { return 1 / sqrt(1 + a.x * a.x); },
        .special = at_zero_or_infinity,
    },
    {
        .name = "acosh",
        .value = [](const auto &a) { return acosh(a.x); },
        .derivative = [](const auto &a) { return 1 / sqrt((abs(a.x) - 1) * (abs(a.x) + 1)); },
        .special = at_one,
        .into_domain = [](Point a) { return 1 + magnitude(a); },
    },
    {
        .name = "atanh",
        .value = [](const auto &a) { return atanh(a.x); },
        .derivative = [](const auto &a) { return 1 / one_minus_square(a.x); },
        .special = at_zero_or_infinity,
        .into_domain = between_the_ones,
    },
});

} // namespace lanewise::reference::formulas
