// The cases that each primitive was first specified by.
#include "checks/finite_differences.h"
#include "support/operations.h"
#include "support/trial.h"

namespace lanewise::test {
namespace {

Values even_steps(int count, double low, double high) {
    Values steps(count);
    for (int k = 0; k < count; ++k) steps[k] = std::lerp(low, high, k / (count - 1.0));
    return steps;
}

/// Runs apart, and then over each input that has the output's dims.
void check_in_place_and_not(Trial &trial) {
    EXPECT_TRUE(trial.run().is_right());
    const size_t output = trial.problem().input_count();
    for (size_t input = 0; input < output; ++input) {
        if (!std::ranges::equal(trial[input].desc().dims, trial[output].desc().dims)) continue;
        EXPECT_TRUE(trial.run_in_place(input).is_right()) << "over input " << input;
    }
}

/// Returns the results of both passes.
Values check_eltwise(const Eltwise &eltwise, lw_data_type type, const Dims &dims,
                     const Values &inputs) {
    const Desc x = dense(type, dims);
    Trial forward({eltwise, {x, x}}), backward({eltwise, {x, x, x}});
    check_in_place_and_not(forward.fill(0, inputs));
    check_in_place_and_not(backward.fill_inputs().fill(0, inputs));
    Values results = forward.values(1);
    for (double gradient : backward.values(2)) results.push_back(gradient);
    return results;
}

/// Holds each of the operation's gradients to finite differences in f64.
void check_gradients(const Eltwise &eltwise, const Values &points) {
    const Desc x = dense(LW_F64, {int64_t(points.size())});
    Trial forward({eltwise, {x, x}});
    const Values outputs = forward.fill(0, points).run().values(1);
    for (const Pass &pass : passes_of(eltwise, LW_F64)) {
        if (pass.direction == Direction::forward) continue;
        Trial backward(pass.problem(x, x));
        backward.fill_inputs().fill(0, backward.problem().from_dst ? outputs : points).run();
        check_finite_differences(forward, 0, backward.values(1), backward.values(2));
    }
}

/// Holds both gradients of an operation on two operands to finite differences.
void check_both_gradients(const Problem &problem, const Values &first, const Values &second) {
    const auto &tensors = problem.tensors;
    Trial forward(problem);
    Trial backward(
        {problem.operation, {tensors[0], tensors[1], tensors[2], tensors[0], tensors[1]}});
    forward.fill(0, first).fill(1, second);
    backward.fill_inputs().fill(0, first).fill(1, second).run();
    for (size_t input : {0, 1})
        check_finite_differences(forward, input, backward.values(2), backward.values(3 + input));
}

void check_binary(const Binary &binary, const Desc &a, const Desc &b, const Desc &y,
                  const Values &first, const Values &second) {
    for (const Problem &problem : {Problem{binary, {a, b, y}}, Problem{binary, {a, b, y, a, b}}}) {
        Trial trial(problem);
        check_in_place_and_not(trial.fill_inputs().fill(0, first).fill(1, second));
    }
}

/// Both signs, and far from any kink or step.
const Values smooth_points{-1.8, 1.25, -0.35, -1.1, 3.2, 0.7, -0.2};
const Values other_points{0.6, -1.4, 2.1, -0.9, 1.7, -2.5};

const Values pow_corners{-inf, -2, -0.5, 0, 0.5, 1, 1.5, 2, inf, nan};

struct PreluCase {
    lw_prelu_mode mode;
    Dims dims;
    Dims slopes;
};

const std::vector<PreluCase> prelu_cases{
    {LW_PRELU_ELEMENT, {2, 4, 5, 5}, {1, 4, 5, 5}},
    {LW_PRELU_ALL, {2, 4, 5, 5}, {1, 1, 1, 1}},
    {LW_PRELU_ALL, {}, {}},
    {LW_PRELU_CHANNEL, {1, 100, 1}, {1, 100, 1}},
    {LW_PRELU_CHANNEL, {1, 100, 1}, {100}},
    {LW_PRELU_CHANNEL, {1, 1, 100}, {1}},
    {LW_PRELU_BROADCAST, {2, 4, 5, 5}, {4, 1, 5}},
};

TEST(Founding, LeakyRelu) {
    for (lw_data_type type : all_types)
        for (double slope : {0.01, 0.02, 1.5})
            check_eltwise({LW_ELTWISE_LEAKY_RELU, slope}, type, {100}, even_steps(100, -10, 10));
}

TEST(Founding, SoftplusIsFiniteOverAllOfF32) {
    constexpr double highest = std::numeric_limits<float>::max();
    const Values inputs = even_steps(250, -highest, highest);
    for (double result : check_eltwise({LW_ELTWISE_SOFTPLUS, 1}, LW_F32, {250}, inputs))
        EXPECT_TRUE(std::isfinite(result));
}

TEST(Founding, UnaryGradients) {
    const Values points = even_steps(40, 0, 0.975), inner_points(points.begin() + 1, points.end());
    for (lw_eltwise_op op :
         {LW_ELTWISE_LOG,  LW_ELTWISE_LOG2, LW_ELTWISE_LOG10, LW_ELTWISE_EXP,   LW_ELTWISE_SIGMOID,
          LW_ELTWISE_TANH, LW_ELTWISE_SQRT, LW_ELTWISE_ABS,   LW_ELTWISE_RELU,  LW_ELTWISE_ERF,
          LW_ELTWISE_SIN,  LW_ELTWISE_COS,  LW_ELTWISE_TAN,   LW_ELTWISE_ASIN,  LW_ELTWISE_ACOS,
          LW_ELTWISE_ATAN, LW_ELTWISE_SINH, LW_ELTWISE_COSH,  LW_ELTWISE_ASINH, LW_ELTWISE_ATANH}) {
        for (lw_data_type type : {LW_F32, LW_F64}) check_eltwise({op}, type, {10, 4}, points);
        check_gradients({op}, inner_points);
    }
    for (lw_data_type type : {LW_F32, LW_F64})
        EXPECT_TRUE(
            same_bits(check_eltwise({LW_ELTWISE_ACOSH}, type, {10, 4}, points), Values(80, nan)));
}

TEST(Founding, PowCorners) {
    for (lw_data_type type : all_types)
        for (double exponent : pow_corners)
            check_eltwise({LW_ELTWISE_POW, 1, exponent}, type, {10}, pow_corners);
}

TEST(Founding, Prelu) {
    for (const auto &[mode, dims, slopes] : prelu_cases) {
        for (lw_data_type type : all_types) {
            const Desc x = dense(type, dims), w = dense(type, slopes);
            for (const Problem &problem :
                 {Problem{Prelu{mode}, {x, w, x}}, Problem{Prelu{mode}, {x, w, x, x, w}}}) {
                Trial trial(problem);
                check_in_place_and_not(trial.fill_inputs());
                // A tensor of one element needs a run for each sign.
                check_in_place_and_not(trial.fill(0, {-1.5, 2}));
                check_in_place_and_not(trial.fill(0, {1.5, -2}));
            }
        }
    }
}

TEST(Founding, EltwiseGradientsMatchFiniteDifferences) {
    for (const Eltwise &eltwise : all_operations()) {
        Values points = smooth_points;
        for (double &x : points) x = judge_of(eltwise, LW_F64).into_domain(Direction::forward, x);
        check_gradients(eltwise, points);
    }
}

TEST(Founding, PreluGradientsMatchFiniteDifferences) {
    for (const auto &[mode, dims, slopes] : prelu_cases) {
        const Desc x = dense(LW_F64, dims), w = dense(LW_F64, slopes);
        check_both_gradients({Prelu{mode}, {x, w, x}}, smooth_points, other_points);
    }
}

TEST(Founding, TensorPow) {
    for (const auto &[base, exponent, result] : {std::array<Dims, 3>{{{2}, {2}, {2}}},
                                                 {{{2, 2}, {2}, {2, 2}}},
                                                 {{{4, 1, 4}, {3, 1}, {4, 3, 4}}}}) {
        const Values positive{1.8, 0.35, 1.1, 2.2, 0.7};
        for (lw_data_type type : all_types)
            for (const Values &bases : {smooth_points, positive})
                for (const Values &exponents : {other_points, Values{3, -2, 1}})
                    check_binary(power, dense(type, base), dense(type, exponent),
                                 dense(type, result), bases, exponents);
        check_both_gradients(
            {power, {dense(LW_F64, base), dense(LW_F64, exponent), dense(LW_F64, result)}},
            positive, other_points);
    }
}

TEST(Founding, TensorPowCorners) {
    Values bases;
    for (double base : pow_corners) bases.insert(bases.end(), pow_corners.size(), base);
    for (lw_data_type type : all_types) {
        const Desc x = dense(type, {std::ssize(bases)});
        check_binary(power, x, x, x, bases, pow_corners);
    }
}

TEST(Founding, BinaryGradients) {
    for (lw_binary_op op : {LW_BINARY_ADD, LW_BINARY_SUB, LW_BINARY_MUL, LW_BINARY_DIV,
                            LW_BINARY_MIN, LW_BINARY_MAX}) {
        const Desc x = dense(LW_F64, {5, 10, 5}), narrow = dense(LW_F32, {5, 10, 5});
        for (const Desc &each : {x, narrow})
            check_binary({op}, each, each, each, smooth_points, other_points);
        check_both_gradients({Binary{op}, {x, x, x}}, smooth_points, other_points);
        check_both_gradients({Binary{op}, {dense(LW_F64, {10, 1}), dense(LW_F64, {5, 1, 5}), x}},
                             smooth_points, other_points);
    }
}

TEST(Founding, BiasAdd) {
    for (const auto &[dims, axis] :
         {std::pair<Dims, int>{{1, 16}, 1}, {{1, 8, 2, 2}, 1}, {{1, 2, 2, 8}, 3}, {{4, 8}, 1}}) {
        for (lw_data_type type : all_types) {
            const Desc x = dense(type, dims);
            Desc bias = dense(type, {dims[axis]});
            ASSERT_EQ(lw_tensor_desc_expand_dims(&bias, &bias, 1, x.rank - 1 - axis), LW_SUCCESS);
            check_binary(add, x, bias, x, smooth_points, other_points);
            if (type == LW_F64)
                check_both_gradients({add, {x, bias, x}}, smooth_points, other_points);
        }
    }
}

} // namespace
} // namespace lanewise::test
