// The vocabulary in which the table of operations is written.
#pragma once

#include "ops/operation.h"

#include <cmath>
#include <type_traits>

namespace lanewise::ops {

using A = const Arguments &;

/// In ULP.
struct Bounds {
    double forward;
    double backward;
};

inline constexpr Bounds exact{0.5, 0.5}, exact_forward{0.5, 6}, tight{2, 6}, usual{4, 6};

/// The operation has as many parameters as there are defaults.
constexpr lw_eltwise_info info(const char *name, Bounds bounds,
                               std::initializer_list<double> defaults = {}) {
    const auto default_of = [&](size_t k) { return k < defaults.size() ? defaults.begin()[k] : 0; };
    return {
        name, int(defaults.size()), default_of(0), default_of(1), bounds.forward, bounds.backward,
        0};
}

/// Fills in what the public information repeats from the rest of an entry.
template <size_t count>
constexpr std::array<Operation, count> completed(std::array<Operation, count> entries) {
    for (Operation &entry : entries)
        entry.info.has_backward_from_dst = entry.gradient_from_dst != nullptr;
    return entries;
}

/// Calls a function of math/ with the arguments that it takes.
template <auto function>
Value value_of(A a) {
    using Function = decltype(function);
    if constexpr (std::is_invocable_v<Function, Value, math::Precision>)
        return function(a.x, a.precision);
    else if constexpr (std::is_invocable_v<Function, Value, Value, math::Precision>)
        return function(a.x, a.alpha, a.precision);
    else
        return function(a.x, a.alpha, a.beta);
}

template <auto derivative>
Value chain_rule(A a, Value dy) {
    return value_of<derivative>(a) * dy;
}

/// An operation without parameters, within the usual bounds.
template <auto function, auto derivative>
constexpr Operation smooth(lw_eltwise_op op, const char *name) {
    return {op, info(name, usual), value_of<function>, {chain_rule<derivative>}};
}

/// An exact operation whose gradient is zero.
constexpr Operation staircase(lw_eltwise_op op, const char *name, Value (*forward)(A)) {
    return {op, info(name, exact), forward, {[](A, Value dy) { return constant(dy, 0); }}};
}

template <int... values>
bool alpha_is(Parameters p) {
    return ((p.alpha == values) || ...);
}

constexpr const char *unless(bool holds, const char *objection) {
    return holds ? nullptr : objection;
}

inline const char *unless_alpha_is_finite(Parameters p) {
    return unless(std::isfinite(p.alpha), "alpha must be finite");
}

inline const char *unless_alpha_can_divide(Parameters p) {
    return unless(std::isfinite(p.alpha) && p.alpha != 0, "alpha must be finite and not zero");
}

inline const char *unless_both_are_finite(Parameters p) {
    return unless(std::isfinite(p.alpha) && std::isfinite(p.beta), "alpha and beta must be finite");
}

inline const char *unless_alpha_keeps_sign(Parameters p) {
    return unless(p.alpha >= 0, "with a negative alpha, inputs of both signs give a positive dst, "
                                "so the gradient cannot be recovered from it");
}

} // namespace lanewise::ops
