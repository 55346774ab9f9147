// One entry an operation, in the order of lw_eltwise_op.
#include "math/circular.h"
#include "math/elu.h"
#include "math/erf.h"
#include "math/exp.h"
#include "math/expm1.h"
#include "math/gelu.h"
#include "math/hard.h"
#include "math/hyperbolic.h"
#include "math/inverse_circular.h"
#include "math/inverse_hyperbolic.h"
#include "math/log.h"
#include "math/mish.h"
#include "math/pow.h"
#include "math/sigmoid.h"
#include "math/softplus.h"
#include "math/tanh.h"
#include "ops/op_id.h"
#include "ops/shorthand.h"

#include <algorithm>

namespace lanewise::ops {
namespace {

using jit::Rounding;
using std::numbers::ln2, std::numbers::log10e, std::numbers::log2e;

Value relu_gradient(A a, Value dy) { return select(a.x <= 0, 0, dy); }

Value leaky_relu_gradient(A a, Value dy) { return select(a.x > 0, dy, a.alpha * dy); }

Value clip_gradient(A a, Value dy) { return select((a.x <= a.alpha) | (a.x >= a.beta), 0, dy); }

/// Zeros and NaN stay as they are.
Value sign(Value x) { return select(abs(x) > 0, sign_bit(x) | 1, x); }

template <Rounding rounding>
Value to_integer(A a) {
    return round(a.x, rounding);
}

constexpr std::array table =
    completed(std::to_array<Operation>({
        {
            .op = LW_ELTWISE_RELU,
            .info = info("relu", exact),
            .forward = [](A a) { return max(0, a.x); }, // In this order, NaN passes.
            .gradients = {relu_gradient},
            .gradient_from_dst = relu_gradient,
        },
        // PReLU is this with a tensor for alpha.
        {
            .op = LW_ELTWISE_LEAKY_RELU,
            .info = info("leaky_relu", exact, {0.01}),
            .forward = [](A a) { return select(a.x > 0, a.x, a.alpha * a.x); },
            .gradients = {leaky_relu_gradient,
                          [](A a, Value dy) { return select(a.x > 0, 0, a.x * dy); }},
            .gradient_from_dst = leaky_relu_gradient,
            .objection_from_dst = unless_alpha_keeps_sign,
        },
        {
            .op = LW_ELTWISE_ELU,
            .info = info("elu", usual, {1}),
            .forward = value_of<math::elu>,
            .gradients = {chain_rule<math::elu_derivative>},
            .gradient_from_dst = [](A a,
                                    Value dy) { return select(a.x > 0, dy, (a.x + a.alpha) * dy); },
            .compiles_in = {alpha_is<1>},
            .objection = unless_alpha_is_finite,
            .objection_from_dst = unless_alpha_keeps_sign,
        },
        smooth<math::selu, math::selu_derivative>(LW_ELTWISE_SELU, "selu"),
        {
            .op = LW_ELTWISE_CELU,
            .info = info("celu", usual, {1}),
            .forward = value_of<math::celu>,
            .gradients = {chain_rule<math::celu_derivative>},
            .compiles_in = {alpha_is<1>},
            .objection = unless_alpha_can_divide,
        },
        smooth<math::gelu_erf, math::gelu_erf_derivative>(LW_ELTWISE_GELU_ERF, "gelu_erf"),
        smooth<math::gelu_tanh, math::gelu_tanh_derivative>(LW_ELTWISE_GELU_TANH, "gelu_tanh"),
        {
            .op = LW_ELTWISE_SWISH,
            .info = info("swish", usual, {1}),
            .forward = value_of<math::swish>,
            .gradients = {chain_rule<math::swish_derivative>},
            .compiles_in = {alpha_is<0, 1>},
            .objection = unless_alpha_is_finite,
        },
        smooth<math::mish, math::mish_derivative>(LW_ELTWISE_MISH, "mish"),
        {
            .op = LW_ELTWISE_SOFTPLUS,
            .info = info("softplus", usual, {1}),
            .forward = value_of<math::softplus>,
            .gradients = {[](A a, Value dy) {
                return math::times_sigmoid(dy, math::times(a.alpha, a.x), a.precision);
            }},
            .gradient_from_dst =
                [](A a,
                   Value dy) { return -math::expm1(math::times(a.alpha, -a.x), a.precision) * dy; },
            .compiles_in = {alpha_is<1>},
            .objection = unless_alpha_can_divide,
        },
        {
            .op = LW_ELTWISE_LOGSIGMOID,
            .info = info("logsigmoid", usual),
            .forward = [](A a) { return -math::softplus(-a.x, constant(a.x, 1), a.precision); },
            .gradients = {[](A a, Value dy) { return math::times_sigmoid(dy, -a.x, a.precision); }},
        },
        {
            .op = LW_ELTWISE_SIGMOID,
            .info = info("sigmoid", usual),
            .forward = value_of<math::sigmoid>,
            .gradients = {chain_rule<math::sigmoid_derivative>},
            .gradient_from_dst = [](A a, Value dy) { return a.x * (1 - a.x) * dy; },
        },
        {
            .op = LW_ELTWISE_TANH,
            .info = info("tanh", usual),
            .forward = value_of<math::tanh>,
            .gradients = {chain_rule<math::tanh_derivative>},
            .gradient_from_dst = [](A a, Value dy) { return fnma(a.x, a.x, 1) * dy; },
        },
        {
            .op = LW_ELTWISE_SOFTSIGN,
            .info = info("softsign", usual),
            .forward =
                [](A a) {
                    const Value finite = math::clamp(a.x, -0x1p60, 0x1p60);
                    return a.divide(finite, 1 + abs(finite));
                },
            .gradients = {[](A a, Value dy) {
                return a.divide(dy, fma(abs(a.x), abs(a.x) + 2, 1));
            }},
        },
        {
            .op = LW_ELTWISE_HARDSWISH,
            .info = info("hardswish", usual, {1.0 / 6, 0.5}),
            .forward = value_of<math::hardswish>,
            .gradients = {chain_rule<math::hardswish_derivative>},
            .compiles_in = {alpha_is<0>},
            .objection = unless_both_are_finite,
        },
        {
            .op = LW_ELTWISE_HARDSIGMOID,
            .info = info("hardsigmoid", usual, {1.0 / 6, 0.5}),
            .forward = value_of<math::hardsigmoid>,
            .gradients = {chain_rule<math::hardsigmoid_derivative>},
            .compiles_in = {alpha_is<0>},
            .objection = unless_both_are_finite,
        },
        {
            .op = LW_ELTWISE_CLIP,
            .info = info("clip", exact, {0, 6}),
            .forward = [](A a) { return math::clamp(a.x, a.alpha, a.beta); },
            .gradients = {clip_gradient},
            .gradient_from_dst = clip_gradient,
            .objection =
                [](Parameters p) {
                    return unless(p.alpha <= p.beta,
                                  "the bounds must be numbers, with alpha at most beta");
                },
        },
        {
            .op = LW_ELTWISE_LINEAR,
            .info = info("linear", usual, {1, 0}),
            .forward = [](A a) { return fma(a.alpha, a.x, a.beta); },
            .gradients = {[](A a, Value dy) { return a.alpha * dy; }},
        },

        {
            .op = LW_ELTWISE_EXP,
            .info = info("exp", tight),
            .forward = value_of<math::exp>,
            .gradients = {chain_rule<math::exp>},
            .gradient_from_dst = [](A a, Value dy) { return a.x * dy; },
        },
        {
            .op = LW_ELTWISE_EXP2,
            .info = info("exp2", usual),
            .forward = value_of<math::exp2>,
            .gradients = {[](A a, Value dy) {
                return math::times_exp(math::Factor::moderate(constant(a.x, ln2)), a.x, ln2,
                                       a.precision) *
                       dy;
            }},
        },
        smooth<math::expm1, math::exp>(LW_ELTWISE_EXPM1, "expm1"),
        {
            .op = LW_ELTWISE_LOG,
            .info = info("log", tight),
            .forward = value_of<math::log>,
            .gradients = {[](A a, Value dy) { return a.divide(dy, a.x); }},
        },
        {
            .op = LW_ELTWISE_LOG2,
            .info = info("log2", usual),
            .forward = value_of<math::log2>,
            .gradients = {[](A a, Value dy) { return a.divide(log2e, a.x) * dy; }},
        },
        {
            .op = LW_ELTWISE_LOG10,
            .info = info("log10", usual),
            .forward = value_of<math::log10>,
            // An estimate of 1 / x could overflow where this does not.
            .gradients = {[](A a, Value dy) { return log10e / a.x * dy; }},
        },
        {
            .op = LW_ELTWISE_LOG1P,
            .info = info("log1p", usual),
            .forward = value_of<math::log1p>,
            .gradients = {[](A a, Value dy) { return a.divide(dy, 1 + a.x); }},
        },
        {
            .op = LW_ELTWISE_SQRT,
            .info = info("sqrt", exact_forward),
            .forward = [](A a) { return sqrt(a.x); },
            .gradients = {[](A a, Value dy) { return a.divide(dy, 2 * sqrt(a.x)); }},
            .gradient_from_dst = [](A a, Value dy) { return 0.5 / a.x * dy; },
        },
        {
            .op = LW_ELTWISE_RSQRT,
            .info = info("rsqrt", usual),
            .forward = [](A a) { return a.divide(1, sqrt(a.x)); },
            // Scaled so that the divisor is normal wherever the quotient is finite.
            .gradients = {[](A a, Value dy) { return -4 / (a.x * (8 * sqrt(a.x))) * dy; }},
        },
        {
            .op = LW_ELTWISE_RECIPROCAL,
            .info = info("reciprocal", exact_forward),
            .forward = [](A a) { return 1 / a.x; },
            .gradients = {[](A a, Value dy) {
                const Value inverse = 1 / a.x;
                return -(inverse * inverse) * dy;
            }},
        },
        {
            .op = LW_ELTWISE_SQUARE,
            .info = info("square", exact_forward),
            .forward = [](A a) { return a.x * a.x; },
            .gradients = {[](A a, Value dy) { return (a.x + a.x) * dy; }},
        },
        {
            .op = LW_ELTWISE_POW,
            .info = info("pow", usual, {1, 2}),
            .forward = [](A a) { return math::pow(a.x, a.alpha, a.beta, a.precision); },
            .gradients = {[](A a, Value dy) {
                return math::pow_gradient(a.x, a.alpha, a.beta, dy, a.precision);
            }},
            .compiles_in = {alpha_is<1>,
                            [](Parameters p) { return math::is_short_power(p.alpha, p.beta); }},
            .objection = unless_alpha_is_finite,
        },
        smooth<math::erf, math::erf_derivative>(LW_ELTWISE_ERF, "erf"),

        smooth<math::sin, math::cos>(LW_ELTWISE_SIN, "sin"),
        smooth<math::cos, math::cos_derivative>(LW_ELTWISE_COS, "cos"),
        smooth<math::tan, math::tan_derivative>(LW_ELTWISE_TAN, "tan"),
        {
            .op = LW_ELTWISE_ASIN,
            .info = info("asin", usual),
            .forward = value_of<math::asin>,
            .gradients = {[](A a, Value dy) { return a.divide(dy, sqrt(fnma(a.x, a.x, 1))); }},
        },
        {
            .op = LW_ELTWISE_ACOS,
            .info = info("acos", usual),
            .forward = value_of<math::acos>,
            .gradients = {[](A a, Value dy) { return a.divide(-dy, sqrt(fnma(a.x, a.x, 1))); }},
        },
        {
            .op = LW_ELTWISE_ATAN,
            .info = info("atan", usual),
            .forward = value_of<math::atan>,
            .gradients = {[](A a, Value dy) { return a.divide(dy, fma(a.x, a.x, 1)); }},
        },
        smooth<math::sinh, math::cosh>(LW_ELTWISE_SINH, "sinh"),
        smooth<math::cosh, math::sinh>(LW_ELTWISE_COSH, "cosh"),
        {
            .op = LW_ELTWISE_ASINH,
            .info = info("asinh", usual),
            .forward = value_of<math::asinh>,
            .gradients = {[](A a, Value dy) {
                return a.divide(dy, math::root_of_square_plus(a.x, 1));
            }},
        },
        {
            .op = LW_ELTWISE_ACOSH,
            .info = info("acosh", usual),
            .forward = value_of<math::acosh>,
            .gradients = {[](A a, Value dy) {
                return a.divide(dy, math::root_of_square_plus(a.x, -1));
            }},
        },
        {
            .op = LW_ELTWISE_ATANH,
            .info = info("atanh", usual),
            .forward = value_of<math::atanh>,
            .gradients = {[](A a, Value dy) { return a.divide(dy, fnma(a.x, a.x, 1)); }},
        },

        {
            .op = LW_ELTWISE_ABS,
            .info = info("abs", exact),
            .forward = [](A a) { return abs(a.x); },
            .gradients = {[](A a, Value dy) { return sign(a.x) * dy; }},
        },
        {
            .op = LW_ELTWISE_NEG,
            .info = info("neg", exact),
            .forward = [](A a) { return -a.x; },
            .gradients = {[](A, Value dy) { return -dy; }},
        },
        staircase(LW_ELTWISE_SIGN, "sign", [](A a) { return sign(a.x); }),
        staircase(LW_ELTWISE_ROUND, "round", to_integer<Rounding::nearest_even>),
        staircase(LW_ELTWISE_FLOOR, "floor", to_integer<Rounding::down>),
        staircase(LW_ELTWISE_CEIL, "ceil", to_integer<Rounding::up>),
        staircase(LW_ELTWISE_TRUNC, "trunc", to_integer<Rounding::towards_zero>),
    }));

static_assert(table.size() <= OpId::first_binary);
static_assert(std::ranges::all_of(table, [](const Operation &entry) {
    return &entry == &table[entry.op];
}));

} // namespace

std::span<const Operation> operations() { return table; }

} // namespace lanewise::ops
