// The smooth activations.
#pragma once

#include "reference/formulas/common.hpp"

namespace lanewise::reference::formulas {

template <class Real>
Real softplus(const Real &x) {
    return (x > 0 ? x : 0) + log1p(exp(-abs(x)));
}

template <class Real>
Real sigmoid(const Real &x) {
    const Real small = exp(-abs(x));
    return (x < 0 ? small : 1) / (1 + small);
}

template <class Real>
Real sigmoid_derivative(const Real &x) {
    const Real small = exp(-abs(x));
    return small / ((1 + small) * (1 + small));
}

template <class Real>
Real tanh_derivative(const Real &x) {
    return 4 * sigmoid_derivative(2 * x);
}

// Of x sigmoid(t), given x dt/dx.
template <class Real>
Real gated_derivative(const Real &t, const Real &x_times_slope) {
    return sigmoid(t) + damped(x_times_slope, sigmoid_derivative(t));
}

template <class Real>
Real normal_cdf(const Real &x) {
    return erfc(-x / sqrt(Real(2))) / 2;
}

template <class Real>
Real normal_density(const Real &x) {
    return exp(-x * x / 2) / sqrt(2 * pi<Real>());
}

// Twice the argument of tanh in gelu_tanh. With a weight of 3, x times the derivative of that.
template <class Real>
Real gelu_cubic(const Real &x, int cube_weight = 1) {
    return sqrt(8 / pi<Real>()) * x * (1 + Real(44715 * cube_weight) / 1000000 * x * x);
}

template <class Real>
Real elu(const Real &x, const Real &alpha) {
    return x > 0 ? x : Real(alpha * expm1(x));
}

template <class Real>
Real elu_derivative(const Real &x, const Real &alpha) {
    return x > 0 ? 1 : Real(alpha * exp(x));
}

inline constexpr long double selu_alpha = 1.6732632423543772848170429916717L;
inline constexpr long double selu_scale = 1.0507009873554804934193349852946L;

template <class Real>
Real x_over_alpha(const Arguments<Real> &a) {
    return rounded_once(a.compute_type, a.x, std::divides(), a.alpha);
}

inline double gelu_tail(Point a) { return a.x < -1 ? 1 : 0; }
inline double negative_side(Point a) { return a.x < 0 ? 2 : 0; }
inline bool alpha_can_divide(Point a) { return finite_alpha(a) && a.alpha != 0; }

template <class Real>
constexpr auto activations = std::to_array<Function<Real>>({
    {
        .name = "softplus",
        .value = [](const auto &a) { return softplus(alpha_times_x(a)) / a.alpha; },
        .derivative = [](const auto &a) { return sigmoid(alpha_times_x(a)); },
        .derivative_from_dst = [](const auto &a) { return -expm1(-alpha_times_x(a)); },
        .activation = true,
        .accepts = alpha_can_divide,
    },
    {
        .name = "logsigmoid",
        .value = [](const auto &a) { return -softplus(-a.x); },
        .derivative = [](const auto &a) { return sigmoid(-a.x); },
        .activation = true,
    },
    {
        .name = "sigmoid",
        .value = [](const auto &a) { return sigmoid(a.x); },
        .derivative = [](const auto &a) { return sigmoid_derivative(a.x); },
        .derivative_from_dst = [](const auto &a) { return a.x * (1 - a.x); },
        .activation = true,
    },
    {
        .name = "tanh",
        .value = [](const auto &a) { return tanh(a.x); },
        .derivative = [](const auto &a) { return tanh_derivative(a.x); },
        .derivative_from_dst = [](const auto &a) { return one_minus_square(a.x); },
        .activation = true,
        .special = at_zero_or_infinity,
    },
    {
        .name = "softsign",
        .value = [](const auto &a) -> Real {
            if (isinf(a.x)) return copysign(Real(1), a.x);
            return a.x / (1 + abs(a.x));
        },
        .derivative = [](const auto &a) { return 1 / ((1 + abs(a.x)) * (1 + abs(a.x))); },
        .activation = true,
        .special = at_zero_or_infinity,
    },
    {
        .name = "elu",
        .value = [](const auto &a) { return elu(a.x, a.alpha); },
        .derivative = [](const auto &a) { return elu_derivative(a.x, a.alpha); },
        .derivative_from_dst = [](const auto &a) { return a.x > 0 ? 1 : a.x + a.alpha; },
        .activation = true,
        .accepts = finite_alpha,
        .accepts_from_dst = alpha_not_negative,
    },
    {
        .name = "selu",
        .value = [](const auto &a) { return Real(selu_scale) * elu(a.x, Real(selu_alpha)); },
        .derivative =
            [](const auto &a) { return Real(selu_scale) * elu_derivative(a.x, Real(selu_alpha)); },
        .activation = true,
    },
    {
        .name = "celu",
        .value = [](const auto &a) { return a.x > 0 ? a.x : a.alpha * expm1(x_over_alpha(a)); },
        .derivative = [](const auto &a) { return a.x > 0 ? 1 : exp(x_over_alpha(a)); },
        .activation = true,
        .accepts = alpha_can_divide,
    },
    {
        .name = "gelu_erf",
        .value = [](const auto &a) { return damped(a.x, normal_cdf(a.x)); },
        .derivative =
            [](const auto &a) { return normal_cdf(a.x) + damped(a.x, normal_density(a.x)); },
        .value_allowance = gelu_tail,
        .derivative_allowance = negative_side,
        .activation = true,
    },
    {
        .name = "gelu_tanh",
        .value = [](const auto &a) { return damped(a.x, sigmoid(gelu_cubic(a.x))); },
        .derivative =
            [](const auto &a) { return gated_derivative(gelu_cubic(a.x), gelu_cubic(a.x, 3)); },
        .value_allowance = gelu_tail,
        .derivative_allowance = negative_side,
        .activation = true,
    },
    {
        .name = "swish",
        .value = [](const auto &a) { return damped(a.x, sigmoid(alpha_times_x(a))); },
        .derivative =
            [](const auto &a) { return gated_derivative(alpha_times_x(a), alpha_times_x(a)); },
        .derivative_allowance = [](Point a) { return alpha_times_x(a) < 0 ? 2.0 : 0.0; },
        .activation = true,
        .accepts = finite_alpha,
    },
    {
        .name = "mish",
        .value = [](const auto &a) { return damped<Real>(a.x, tanh(softplus(a.x))); },
        .derivative =
            [](const auto &a) {
                const Real inner = softplus(a.x);
                return tanh(inner) + damped(a.x, tanh_derivative(inner) * sigmoid(a.x));
            },
        .derivative_allowance = negative_side,
        .activation = true,
    },
});

} // namespace lanewise::reference::formulas
