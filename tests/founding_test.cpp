// The cases that each primitive was first specified by.
#include "support/trial.h"

#include <numeric>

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
Values check_eltwise(const Eltwise &eltwise, lw_data_type type, const Values &inputs) {
    const Desc x = dense(type, {int64_t(inputs.size())});
    Trial forward({eltwise, {x, x}}), backward({eltwise, {x, x, x}});
    check_in_place_and_not(forward.fill(0, inputs));
    check_in_place_and_not(backward.fill_inputs().fill(0, inputs));
    Values results = forward.values(1);
    for (double gradient : backward.values(2)) results.push_back(gradient);
    return results;
}

/// Holds a gradient to central differences of the sum of dy * y, with y from `forward`.
void check_finite_differences(Trial &forward, size_t input, const Values &dy,
                              const Values &gradient) {
    const Values point = forward.values(input);
    constexpr double step = 1e-6;
    for (int64_t k = 0; k < int64_t(point.size()); ++k) {
        double difference = 0;
        for (double side : {-1, 1}) {
            forward[input].set(k, point[k] + side * step);
            const Values y = forward.run().values(forward.problem().input_count());
            difference += side * std::inner_product(y.begin(), y.end(), dy.begin(), 0.0);
        }
        forward[input].set(k, point[k]);
        EXPECT_NEAR(gradient[k], difference / (2 * step), 1e-6)
            << "element " << k << " of input " << input << " of " << to_string(forward.problem());
    }
}

/// Both signs, and far from the kink at 0.
const Values smooth_points{-2.5, 1.25, -0.3, -1, 3, 0.7, -0.01};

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
    EXPECT_EQ(lw_eltwise_op_info(LW_ELTWISE_LEAKY_RELU)->default_alpha, 0.01);
    for (lw_data_type type : all_types)
        for (double slope : {0.01, 0.02, 1.5})
            check_eltwise({LW_ELTWISE_LEAKY_RELU, slope}, type, even_steps(100, -10, 10));
}

TEST(Founding, SoftplusIsFiniteOverAllOfF32) {
    constexpr double highest = std::numeric_limits<float>::max();
    const Values inputs = even_steps(250, -highest, highest);
    for (double result : check_eltwise({LW_ELTWISE_SOFTPLUS, 1}, LW_F32, inputs))
        EXPECT_TRUE(std::isfinite(result));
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
    const Desc x = dense(LW_F64, {20});
    for (const Eltwise &eltwise : all_operations()) {
        if (!has_f64(eltwise)) continue;
        Trial forward({eltwise, {x, x}}), backward({eltwise, {x, x, x}});
        forward.fill(0, smooth_points);
        backward.fill_inputs().fill(0, smooth_points).run();
        check_finite_differences(forward, 0, backward.values(1), backward.values(2));
    }
}

TEST(Founding, PreluGradientsMatchFiniteDifferences) {
    for (const auto &[mode, dims, slopes] : prelu_cases) {
        const Desc x = dense(LW_F64, dims), w = dense(LW_F64, slopes);
        Trial forward({Prelu{mode}, {x, w, x}}), backward({Prelu{mode}, {x, w, x, x, w}});
        backward.fill_inputs().fill(0, smooth_points).run();
        forward.fill(0, smooth_points).fill(1, backward.values(1));
        check_finite_differences(forward, 0, backward.values(2), backward.values(3));
        check_finite_differences(forward, 1, backward.values(2), backward.values(4));
    }
}

} // namespace
} // namespace lanewise::test
