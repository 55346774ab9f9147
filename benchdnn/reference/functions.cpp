// One entry per operation. Each formula is free of overflow, gives its limit at an infinity, and
// cancels only where an allowance covers it.
#include "reference/functions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>

namespace lanewise::reference {
namespace {

// alpha * x counts as the input once rounded, but may not overflow on the way to the result.
template <class Real>
Real scaled_x(Arguments<Real> a) {
    const Real exact = a.alpha * a.x;
    const double product = static_cast<double>(a.alpha) * static_cast<double>(a.x);
    const Real rounded = a.compute_type == LW_F64 ? product : static_cast<float>(product);
    return std::isinf(rounded) ? exact : rounded;
}

template <class Real>
Real softplus(Real x) {
    return std::max(x, Real{0}) + std::log1p(std::exp(-std::abs(x)));
}

template <class Real>
Real sigmoid(Real x) {
    const Real small = std::exp(-std::abs(x));
    return (x < 0 ? small : 1) / (1 + small);
}

template <class Real>
Real sigmoid_derivative(Real x) {
    return sigmoid(x) * sigmoid(-x);
}

template <class Real>
Real normal_cdf(Real x) {
    return std::erfc(-x / std::numbers::sqrt2_v<Real>) / 2;
}

template <class Real>
Real normal_density(Real x) {
    return std::exp(-x * x / 2) * std::numbers::inv_sqrtpi_v<Real> / std::numbers::sqrt2_v<Real>;
}

// x times a factor that decays faster than x grows.
template <class Real>
Real damped(Real x, Real factor) {
    return factor == 0 ? std::copysign(factor, x) : x * factor;
}

template <class Real>
constexpr Function<Real> functions[] = {
    // NOLINT(modernize-avoid-c-arrays): counts its entries
    {
        .name = "relu",
        .value = [](auto a) { return a.x <= 0 ? 0 : a.x; },
        .derivative = [](auto a) -> Real { return a.x <= 0 ? 0 : 1; },
        .unsigned_zero = true,
        .gates_gradient = true,
    },
    {
        .name = "leaky_relu",
        .value = [](auto a) { return a.x > 0 ? a.x : a.alpha * a.x; },
        .derivative = [](auto a) { return a.x > 0 ? 1 : a.alpha; },
    },
    {
        .name = "softplus",
        .value = [](auto a) { return softplus(scaled_x(a)) / a.alpha; },
        .derivative = [](auto a) { return sigmoid(scaled_x(a)); },
        .activation = true,
    },
    {
        .name = "exp",
        .value = [](auto a) { return std::exp(a.x); },
        .derivative = [](auto a) { return std::exp(a.x); },
    },
    {
        .name = "sigmoid",
        .value = [](auto a) { return sigmoid(a.x); },
        .derivative = [](auto a) { return sigmoid_derivative(a.x); },
        .activation = true,
    },
    {
        .name = "tanh",
        .value = [](auto a) { return std::tanh(a.x); },
        .derivative = [](auto a) { return 4 * sigmoid_derivative(2 * a.x); },
        .activation = true,
        .odd = true,
    },
    {
        .name = "gelu_erf",
        .value = [](auto a) { return damped(a.x, normal_cdf(a.x)); },
        .derivative = [](auto a) { return normal_cdf(a.x) + damped(a.x, normal_density(a.x)); },
        .value_allowance = [](auto a) -> Real { return a.x < -1 ? 1 : 0; },
        .derivative_allowance = [](auto a) -> Real { return a.x < 0 ? 2 : 0; },
        .activation = true,
    },
};

} // namespace

template <class Real>
const Function<Real> &function_named(std::string_view name) {
    for (const Function<Real> &function : functions<Real>)
        if (function.name == name) return function;
    throw std::invalid_argument("no reference function is named " + std::string(name));
}

template const Function<double> &function_named(std::string_view);
template const Function<long double> &function_named(std::string_view);

} // namespace lanewise::reference
