// Joins the families, which hold one entry per operation. Each formula is free of overflow, gives
// its limit at an infinity, and cancels only where an allowance covers it.
#pragma once

#include "reference/formulas/activations.hpp"
#include "reference/formulas/exponentials.hpp"
#include "reference/formulas/piecewise.hpp"
#include "reference/formulas/powers.hpp"
#include "reference/formulas/trigonometry.hpp"

#include <span>
#include <stdexcept>
#include <string>

namespace lanewise::reference {

template <class Real>
const Function<Real> &function_named(std::string_view name) {
    using namespace formulas;
    for (const auto family : std::initializer_list<std::span<const Function<Real>>>{
             activations<Real>, exponentials<Real>, piecewise<Real>, powers<Real>,
             trigonometry<Real>})
        for (const Function<Real> &function : family)
            if (function.name == name) return function;
    throw std::invalid_argument("no reference function is named " + std::string(name));
}

template <class Real>
WideFormulas formulas_in(std::string_view name) {
    return [&function = function_named<Real>(name)](Direction direction, Point a) {
        return static_cast<long double>(
            function.formula(direction)({a.x, a.alpha, a.beta, a.compute_type}));
    };
}

} // namespace lanewise::reference
