#include "accuracy/listed.hpp"
#include "accuracy/sweep.hpp"
#include "accuracy/tests/planted.hpp"

#include <gtest/gtest.h>

namespace benchdnn {
namespace {

using enum Direction;
using lanewise::reference::Eltwise;

Run run_around(float x) {
    constexpr int count = 8 * block_size;
    return {std::bit_cast<uint32_t>(x) / count * count, 1, count};
}

Assessment worst_of_sweep(const Subject &subject, const Run &run) {
    return sweep(subject, {&run, 1}).worst;
}

auto off_by(double ulps) {
    return [ulps](double right) { return plus_ulps(LW_F32, right, ulps); };
}

auto becomes(double wrong) {
    return [wrong](double /*right*/) { return wrong; };
}

TEST(Sweep, FindsOneWrongResult) {
    struct Plant {
        const char *what;
        Eltwise eltwise;
        Direction direction;
        float near;
        std::function<double(double)> spoil;
    };
    const std::vector<Plant> plants = {
        {"a few ULP", {LW_ELTWISE_EXP}, forward, 1.7F, off_by(3)},
        {"a subnormal result", {LW_ELTWISE_EXP}, forward, -95, off_by(-3)},
        {"a number for zero", {LW_ELTWISE_EXP}, forward, -200, off_by(3)},
        {"a number for infinity", {LW_ELTWISE_EXP}, forward, 200, becomes(0x1.fffp127)},
        {"the other infinity", {LW_ELTWISE_EXP}, forward, 200, becomes(-HUGE_VAL)},
        {"infinity for a number", {LW_ELTWISE_EXP}, forward, 88, becomes(HUGE_VAL)},
        {"NaN for a number", {LW_ELTWISE_TANH}, forward, 0.3F, becomes(NAN)},
        {"a number for NaN", {LW_ELTWISE_TANH}, forward, NAN, becomes(1)},
        {"the other zero", {LW_ELTWISE_RELU}, forward, -3, becomes(-0.0)},
        {"misrounding", {LW_ELTWISE_LEAKY_RELU, 0.1}, forward, -3, off_by(1)},
        {"an early flush", {LW_ELTWISE_SIGMOID}, forward, -81, becomes(0)},
        {"beyond an allowance", {LW_ELTWISE_GELU_ERF}, forward, -9, becomes(-0x1.1p-24)},
        {"a rounded argument", {LW_ELTWISE_SOFTPLUS, 1.7}, forward, -20, off_by(5)},
        {"a derivative", {LW_ELTWISE_TANH}, backward, 2, off_by(7)},
        {"a derivative from dst", {LW_ELTWISE_TANH}, backward_from_dst, 0.4F, off_by(7)},
        {"a staircase", {LW_ELTWISE_FLOOR}, forward, 3e6F, off_by(1)},
        {"a huge angle", {LW_ELTWISE_SIN}, forward, -1e30F, off_by(5)},
    };
    for (const auto &[what, eltwise, direction, near, spoil] : plants) {
        SCOPED_TRACE(what);
        const benchdnn::Run run = run_around(near);
        EXPECT_TRUE(worst_of_sweep(planted(eltwise, direction, LW_F32, no_fault), run).ok);

        for (const int position : {0, 1, 5000, run.count - 1}) {
            const auto is_target = [&](float x) {
                return std::bit_cast<uint32_t>(x) == run.bits(position);
            };
            const Subject subject =
                planted(eltwise, direction, LW_F32, [&](double x, double right) {
                    return is_target(x) ? spoil(right) : right;
                });
            const Assessment worst = worst_of_sweep(subject, run);
            EXPECT_FALSE(worst.ok) << position;
            EXPECT_TRUE(is_target(worst.x)) << position;
        }
    }
}

TEST(Sweep, FindsTheWorstErrorThatJudgingEachResultFinds) {
    const Fault noise = [](double x, double right) {
        return plus_ulps(LW_F32, right, std::bit_cast<uint32_t>(static_cast<float>(x)) % 3 - 1.0);
    };
    for (const lw_eltwise_op op : {LW_ELTWISE_EXP, LW_ELTWISE_GELU_ERF, LW_ELTWISE_TAN}) {
        const Subject subject = planted({op}, forward, LW_F32, noise);
        for (const float near : {1e-3F, -0.9F, 1.5707F, 40.0F, -300.0F, 5e7F, 1e38F}) {
            const benchdnn::Run run = run_around(near);
            std::vector<double> inputs(run.count);
            for (int i = 0; i < run.count; ++i) inputs[i] = run[i];
            EXPECT_NEAR(worst_of_sweep(subject, run).counted_error(),
                        judge_listed(subject, inputs).worst.counted_error(), 0.004)
                << op << " near " << near;
        }
    }
}

// The slope is just over 1, so that its error doubles in a product just under 2.
TEST(Sweep, FindsAGradientThatFailsOnlyWithTheHardestDy) {
    constexpr float target = 0.01F;
    const Subject subject = planted({LW_ELTWISE_EXP}, backward, LW_F32, [](double x, double right) {
        return x == target ? plus_ulps(LW_F32, right, 4) : right;
    });
    const double exact = std::exp(1.0 * target);
    const float slope = plus_ulps(LW_F32, static_cast<float>(exact), 4);
    ASSERT_TRUE(subject.assess({target, 1, slope}).ok);
    double worst_of_all = 0;
    for (float dy = 1; dy * exact < 2; dy += 0x1p-23F)
        worst_of_all = std::max(worst_of_all, std::abs(dy * slope - dy * exact) * 0x1p23);

    const Assessment worst = worst_of_sweep(subject, run_around(target));
    EXPECT_FALSE(worst.ok);
    EXPECT_EQ(worst.x, target);
    EXPECT_NEAR(worst.ulp_error, worst_of_all, 0.01);
}

TEST(Sweep, StopsSearchingForDyAfterAFailure) {
    int results = 0;
    const Subject subject = planted({LW_ELTWISE_EXP}, backward, LW_F32, [&](double, double right) {
        ++results;
        return plus_ulps(LW_F32, right, 5);
    });
    const benchdnn::Run run = run_around(0.01F);
    EXPECT_FALSE(worst_of_sweep(subject, run).ok);
    EXPECT_LE(results, run.count + 2 * block_size);
}

TEST(Listed, TriesEverySignificandOfA16BitDy) {
    constexpr double x = 0.75;
    const Subject subject = planted({LW_ELTWISE_EXP}, backward, LW_BF16,
                                    [](double, double right) { return right * (1 + 0x1p-10); });
    double worst = 0;
    for (double dy = 1; dy < 2; dy += 0x1p-7) {
        const double dx = lanewise::reference::round_to(LW_BF16, dy * std::exp(x) * (1 + 0x1p-10));
        worst = std::max(worst, subject.assess({x, dy, dx}).ulp_error);
    }
    EXPECT_DOUBLE_EQ(judge_listed(subject, {&x, 1}).worst.ulp_error, worst);
}

} // namespace
} // namespace benchdnn
