// The reference's formulas, against values from elsewhere and against each other.
#include "reference/eltwise_judge.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace lanewise::reference {
namespace {

constexpr double alpha = 0.75;
constexpr double beta = 0.25;

struct Known {
    const char *name;
    double x;
    long double value;
    long double derivative;
};

// From mpmath at 80 digits: the textbook definition, and its numerical derivative.
constexpr Known known_points[] = {
    {"relu", 2, 2, 1},
    {"leaky_relu", -2, -1.5L, 0.75L},
    {"elu", -2, -0.64849853757254048108L, 0.10150146242745951892L},
    {"selu", -2, -1.52016646859569503514L, 0.237932872251681824803L},
    {"selu", 2, 2.10140197471096098684L, 1.05070098735548049342L},
    {"celu", -1.5, -0.64849853757254048108L, 0.135335283236612691894L},
    {"gelu_erf", -18, -1.75337080540868708687e-71L, -3.15600822775224968082e-70L},
    {"gelu_erf", 0.5, 0.345731230637006551819L, 0.867495124656162842525L},
    {"gelu_tanh", -5, -2.29179619662950604559e-7L, -1.54636198753259459558e-6L},
    {"gelu_tanh", 0.5, 0.345714009825143922038L, 0.86736990353464231156L},
    {"swish", -40, -3.74304918753571958154e-12L, -2.71371066096313400129e-12L},
    {"swish", 2, 1.63514895238728731921L, 1.04129415429914294436L},
    {"mish", -40, -1.69934170211663559452e-16L, -1.65685815956371970105e-16L},
    {"mish", 2, 1.94395895953399452032L, 1.06931793427948968464L},
    {"softplus", -24, 2.03066395049819841353e-8L, 1.52299795127603489444e-8L},
    {"softplus", 20, 20.000000407869698285L, 0.999999694097773074375L},
    {"logsigmoid", -2, -2.12692801104297249644L, 0.88079707797788244406L},
    {"logsigmoid", 40, -4.2483542552915889863e-18L, 4.24835425529158897728e-18L},
    {"sigmoid", -18, 1.52299795127603489444e-8L, 1.52299792808080729853e-8L},
    {"sigmoid", 20, 0.99999999793884638181L, 2.06115361394184934365e-9L},
    {"tanh", 0.5, 0.462117157260009758502L, 0.78644773296592741015L},
    {"tanh", 20, 0.999999999999999991503L, 1.69934170211663558369e-17L},
    {"softsign", -2, -0.666666666666666666667L, 0.111111111111111111111L},
    {"hardswish", 0.5, 0.3125L, 1},
    {"hardswish", 2, 2, 1},
    {"hardsigmoid", 0.5, 0.625L, 0.75L},
    {"linear", -2, -1.25L, 0.75L},
    {"exp", 0.5, 1.64872127070012814685L, 1.64872127070012814685L},
    {"exp2", 0.5, 1.4142135623730950488L, 0.980258143468547191714L},
    {"expm1", -0x1p-30, -9.31322574181797646765e-10L, 0.999999999068677425818L},
    {"log", 3, 1.0986122886681096914L, 0.333333333333333333333L},
    {"log2", 3, 1.58496250072115618145L, 0.480898346962987802453L},
    {"log10", 3, 0.477121254719662437295L, 0.14476482730108394255L},
    {"log1p", 0x1p-30, 9.313225741817976469e-10L, 0.999999999068677426252L},
    {"sqrt", 3, 1.73205080756887729353L, 0.288675134594812882255L},
    {"rsqrt", 3, 0.577350269189625764509L, -0.0962250448649376274182L},
    {"reciprocal", -3, -0.333333333333333333333L, -0.111111111111111111111L},
    {"square", -3, 9, -6},
    {"pow", 3, 0.987055509714369345614L, 0.0822546258095307788012L},
    {"erf", -0.5, -0.520499877813046537683L, 0.878782578935444794094L},
    {"erf", 9, 1.0L, 7.49207342824597449148e-36L},
    {"sin", 1e22, -0.852200849767188801773L, 0.523214785395138945498L},
    {"cos", 1e10, 0.873119622676856001176L, 0.487506025087510691528L},
    {"tan", 11, -225.950846454195142026L, 51054.7850133672693859L},
    {"asin", 1 - 0x1p-30, 1.57075316842201811421L, 23170.4750113155858908L},
    {"acos", 1 - 0x1p-30, 4.31583728785050191291e-5L, -23170.4750113155858908L},
    {"atan", -3, -1.24904577239825442583L, 0.1L},
    {"sinh", -89, -2.24480640958717262314e38L, 2.24480640958717262314e38L},
    {"cosh", -3, 10.067661995777765842L, -10.017874927409901899L},
    {"asinh", -1e30, -69.7706999703813158498L, 9.99999999999999980115e-31L},
    {"acosh", 1 + 0x1p-30, 4.3158372871805957972e-5L, 23170.4750005259926721L},
    {"atanh", 1 - 0x1p-30, 10.7437812984463216523L, 5.36870912250000000116e8L},
};

template <class Real>
void check_known_points(long double tolerance) {
    for (const auto &[name, x, value, derivative] : known_points) {
        const Function<Real> &function = function_named<Real>(name);
        const Arguments<Real> arguments{x, alpha, beta, LW_F64};
        EXPECT_LT(std::abs(function.value(arguments) / value - 1), tolerance) << name << ' ' << x;
        EXPECT_LT(std::abs(function.derivative(arguments) / derivative - 1), tolerance)
            << name << ' ' << x;
    }
}

TEST(Functions, MatchMpmathInDouble) { check_known_points<double>(1e-13); }
TEST(Functions, MatchMpmathInLongDouble) { check_known_points<long double>(2e-17); }

TEST(Functions, StepsAndKinks) {
    for (const auto &[name, x, value, derivative] : std::initializer_list<Known>{
             {"round", 2.5, 2, 0},
             {"round", -3.5, -4, 0},
             {"floor", -2.5, -3, 0},
             {"ceil", -2.5, -2, 0},
             {"trunc", -2.5, -2, 0},
             {"sign", -2.5, -1, 0},
             {"abs", -2.5, 2.5, -1},
             {"abs", 0, 0, 0},
             {"neg", -2.5, 2.5, -1},
             {"relu", 0, 0, 0},
             {"elu", 0, 0, 0.25},
             {"clip", 0.25, 0.25, 0},
             {"clip", 0.375, 0.375, 1},
             {"clip", 7, 0.5, 0},
             {"hardsigmoid", -2, 0, 0},
             {"hardsigmoid", 2, 1, 0},
             {"hardswish", -2, 0, 0},
             {"hardswish", 2, 2, 1},
         }) {
        const Function<double> &function = function_named<double>(name);
        EXPECT_EQ(function.value({x, 0.25, 0.5, LW_F32}), value) << name << ' ' << x;
        EXPECT_EQ(function.derivative({x, 0.25, 0.5, LW_F32}), derivative) << name << ' ' << x;
    }
}

TEST(Functions, EachListedOneHasDerivativesThatFitItsValues) {
    constexpr double step = 1e-6;
    for (int number = 0; number < lw_eltwise_op_count(); ++number) {
        const auto op = lw_eltwise_op(number);
        const EltwiseJudge judge({op, 0.3, 1.7}, {LW_F64, LW_F64});
        for (const double ordinary : {-4.1, -0.3, 0.7, 1.3}) {
            SCOPED_TRACE(testing::Message() << lw_eltwise_op_info(op)->name << ' ' << ordinary);
            const double x = judge.into_domain(Direction::forward, ordinary);
            const double slope = judge.exact(Direction::backward, x);
            const double rise = judge.exact(Direction::forward, x + step) -
                                judge.exact(Direction::forward, x - step);
            EXPECT_NEAR(slope, rise / (2 * step), 1e-7);
            if (!judge.accepts(Direction::backward_from_dst)) continue;
            const double y = judge.into_domain(Direction::backward_from_dst, ordinary);
            EXPECT_NEAR(judge.exact(Direction::backward_from_dst, y), slope, 1e-14);
        }
    }
}

} // namespace
} // namespace lanewise::reference
