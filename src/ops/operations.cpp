// One entry an operation, in the order of lw_eltwise_op.
#include "math/exp.h"
#include "math/gelu.h"
#include "math/sigmoid.h"
#include "math/softplus.h"
#include "math/tanh.h"
#include "ops/operation.h"

#include <algorithm>
#include <cmath>

namespace lanewise::ops {
namespace {

using A = const Arguments &;

constexpr double exact = 0.5;

using Unary = Value (*)(Value x, math::Precision);

template <Unary function>
Value of_x(A a) {
    return function(a.x, a.precision);
}

template <Unary derivative>
Value chain_rule(A a, Value dy) {
    return derivative(a.x, a.precision) * dy;
}

constexpr std::array table{
    Operation{
        .op = LW_ELTWISE_RELU,
        .info = {"relu", 0, 0, 0, exact, exact, 1},
        .forward = [](A a) { return max(0, a.x); }, // In this order, NaN passes.
        .gradients = {[](A a, Value dy) { return select(a.x <= 0, 0, dy); }},
        .gradient_from_dst = [](A a, Value dy) { return select(a.x <= 0, 0, dy); },
    },
    // PReLU is this with a tensor for alpha.
    Operation{
        .op = LW_ELTWISE_LEAKY_RELU,
        .info = {"leaky_relu", 1, 0.01, 0, exact, exact, 0},
        .forward = [](A a) { return select(a.x > 0, a.x, a.alpha * a.x); },
        .gradients = {[](A a, Value dy) { return select(a.x > 0, dy, a.alpha * dy); },
                      [](A a, Value dy) { return select(a.x > 0, 0, a.x * dy); }},
    },
    Operation{
        .op = LW_ELTWISE_SOFTPLUS,
        .info = {"softplus", 1, 1, 0, 4, 6, 0},
        .forward = [](A a) { return math::softplus(a.x, a.alpha, a.precision); },
        .gradients = {[](A a, Value dy) {
            return math::softplus_gradient(a.x, a.alpha, dy, a.precision);
        }},
        .compiles_in = {[](Parameters p) { return p.alpha == 1; }},
        .objection = [](Parameters p) -> const char * {
            return std::isfinite(p.alpha) && p.alpha != 0 ? nullptr
                                                          : "alpha must be finite and not zero";
        },
    },
    Operation{
        .op = LW_ELTWISE_EXP,
        .info = {"exp", 0, 0, 0, 2, 6, 0},
        .forward = of_x<math::exp>,
        .gradients = {chain_rule<math::exp>},
    },
    Operation{
        .op = LW_ELTWISE_SIGMOID,
        .info = {"sigmoid", 0, 0, 0, 4, 6, 0},
        .forward = of_x<math::sigmoid>,
        .gradients = {chain_rule<math::sigmoid_derivative>},
    },
    Operation{
        .op = LW_ELTWISE_TANH,
        .info = {"tanh", 0, 0, 0, 4, 6, 0},
        .forward = of_x<math::tanh>,
        .gradients = {chain_rule<math::tanh_derivative>},
    },
    Operation{
        .op = LW_ELTWISE_GELU_ERF,
        .info = {"gelu_erf", 0, 0, 0, 4, 6, 0},
        .forward = of_x<math::gelu_erf>,
        .gradients = {chain_rule<math::gelu_erf_derivative>},
    },
};

static_assert(std::ranges::all_of(table, [](const Operation &entry) {
    return &entry == &table[entry.op];
}));

} // namespace

std::span<const Operation> operations() { return table; }

} // namespace lanewise::ops
