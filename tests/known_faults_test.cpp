// Inputs on which other libraries have gone wrong. The right results are written out, so these
// tests stand even if the reference shares a mistake.
#include "support/trial.h"

#include <cstring>

namespace lanewise::test {
namespace {

Values results(const Eltwise &eltwise, const Values &inputs, lw_data_type type = LW_F32) {
    const Desc x = dense(type, {int64_t(inputs.size())});
    Trial trial({eltwise, {x, x}});
    EXPECT_TRUE(trial.fill(0, inputs).run().is_right());
    return trial.values(1);
}

TEST(KnownFaults, SpecialValues) {
    EXPECT_TRUE(same_bits(results(relu, {nan, -1, -inf, inf}), {nan, 0, 0, inf}));
    EXPECT_TRUE(same_bits(results({LW_ELTWISE_EXP}, {nan, -inf, inf}), {nan, 0, inf}));
    EXPECT_TRUE(same_bits(results({LW_ELTWISE_TANH}, {-0.0, 0, -inf}), {-0.0, 0, -1}));
    EXPECT_EQ(results({LW_ELTWISE_GELU_ERF}, {inf, -inf, 3e38}), (Values{inf, 0, 3e38F}));
}

// These lie just past a tie of f16, which a slope of almost 1 would take them back over.
TEST(KnownFaults, ASlopeOfOneOnlyRoundsTheGradient) {
    const Desc x = dense(LW_F32, {2});
    for (const Eltwise &unit : {Eltwise{LW_ELTWISE_CELU, -0.3}, Eltwise{LW_ELTWISE_CELU, 1},
                                Eltwise{LW_ELTWISE_ELU, 0.3}}) {
        Trial trial({unit, {x, x, dense(LW_F16, {2})}});
        trial.fill(0, {inf, 2}).fill(1, {-0x1.b1e468p+1, -0x1.c7e612p-1}).run();
        EXPECT_EQ(trial.values(2), (Values{-3.390625, -0.890625}));
    }
}

TEST(KnownFaults, NoOverflowOnTheWay) {
    for (size_t length : {1, 64}) {
        EXPECT_EQ(results({LW_ELTWISE_SOFTPLUS, 1}, Values(length, 100)), Values(length, 100));
        for (double result : results({LW_ELTWISE_SINH}, Values(length, 89)))
            EXPECT_FLOAT_EQ(result, 2.2448064e38F);
    }
    EXPECT_FLOAT_EQ(results({LW_ELTWISE_GELU_TANH}, {11})[0], 11);
    EXPECT_DOUBLE_EQ(results({LW_ELTWISE_ACOSH}, {1e200}, LW_F64)[0], 461.2101657793691);
}

TEST(KnownFaults, TinyResultsKeepTheirRelativeAccuracy) {
    EXPECT_FLOAT_EQ(results({LW_ELTWISE_SOFTPLUS, 1}, {-75})[0], 2.67863696e-33F);
    EXPECT_FLOAT_EQ(results({LW_ELTWISE_SIGMOID}, {-18})[0], 1.52299795e-8F);
}

TEST(KnownFaults, ASmallAlphaDoesNotMagnifyASubnormal) {
    const double result = results({LW_ELTWISE_SOFTPLUS, 1e-20}, {-1.038065190000101e22})[0];
    EXPECT_TRUE(result == 0 || std::abs(result / 8.2680e-26 - 1) < 1e-4) << result;
}

TEST(KnownFaults, ExactProductsTieToEvenInBf16) {
    // 1.0625^2 = 1.12890625 lies midway between 1.125 and 1.1328125.
    EXPECT_EQ(results({LW_ELTWISE_POW, 1, 2}, {1.0625}, LW_BF16), Values{1.125});
    EXPECT_EQ(results({LW_ELTWISE_LINEAR, 1.0625, 0}, {1.0625}, LW_BF16), Values{1.125});
}

TEST(KnownFaults, TheExponentialUnitsKeepANegativeZero) {
    for (lw_eltwise_op op : {LW_ELTWISE_ELU, LW_ELTWISE_SELU, LW_ELTWISE_CELU})
        for (double alpha : {1.0, 0.5})
            EXPECT_TRUE(same_bits(results({op, alpha}, {-0.0, 0}), {-0.0, 0}));
}

// Where the roundings of a formula meet. The first pair is 6.6 ULP off if the denominator is a
// square.
TEST(KnownFaults, TheWorstInputsOfCloseFormulas) {
    const Desc x = dense(LW_F32, {1});
    Trial gradient({Eltwise{LW_ELTWISE_MISH}, {x, x, x}});
    EXPECT_TRUE(gradient.fill(0, Values{-0.29733932}).fill(1, Values{-4.8760915}).run().is_right());
    results({LW_ELTWISE_SOFTPLUS, 0x1.057baep+0}, {-0x1.adfa08p+1});
    results({LW_ELTWISE_SOFTPLUS, 0x1.0631904a5dd18p+0}, {-0x1.afa63013eef0dp+2}, LW_F64);
}

TEST(KnownFaults, ASlopeOfOneIsExactForARoughResultToo) {
    const Desc single = dense(LW_F32, {1}), half = dense(LW_BF16, {1});
    for (lw_eltwise_op op : {LW_ELTWISE_ELU, LW_ELTWISE_CELU}) {
        Trial trial({Eltwise{op, 1}, {half, single, half}});
        trial.fill(0, Values{2}).fill(1, Values{0x1.ec3ccap-2}).run();
        EXPECT_EQ(trial.values(2), Values{0x1.ecp-2});
    }
}

TEST(KnownFaults, ALargeAngleIsReducedExactly) {
    EXPECT_FLOAT_EQ(results({LW_ELTWISE_COS}, {1e10})[0], 0.87311962F);
}

TEST(KnownFaults, PowOfAHalfIsNotSqrt) {
    for (lw_data_type type : all_types) {
        EXPECT_TRUE(same_bits(results({LW_ELTWISE_POW, 1, 0.5}, {-0.0, -inf}, type), {0, inf}));
        const Desc x = dense(type, {2});
        for (const Desc &exponent : {x, dense(type, {})}) {
            Trial trial({power, {x, exponent, x}});
            EXPECT_TRUE(
                same_bits(trial.fill(0, {-0.0, -inf}).fill(1, {0.5}).run().values(2), {0, inf}));
        }
    }
}

TEST(KnownFaults, MaxKeepsANanAndSharesATie) {
    const Desc x = dense(LW_F32, {4});
    const Values a{nan, 1, -0.0, 2}, b{1, nan, 0, 3};
    Trial forward({Binary{LW_BINARY_MAX}, {x, x, x}}),
        backward({Binary{LW_BINARY_MAX}, {x, x, x, x, x}});
    EXPECT_TRUE(same_bits(forward.fill(0, a).fill(1, b).run().values(2), {nan, nan, 0, 3}));
    backward.fill(0, a).fill(1, b).fill(2, {-4}).run();
    EXPECT_TRUE(same_bits(backward.values(3), {-4, -4, -2, 0}));
    EXPECT_TRUE(same_bits(backward.values(4), {-4, -4, -2, -4}));
}

TEST(KnownFaults, GradientsAtKinks) {
    for (lw_data_type type : all_types) {
        SCOPED_TRACE(lw_data_type_name(type));
        const Desc x = dense(type, {2});
        const auto gradient = [&](const Eltwise &eltwise, const Values &kinks) {
            return Trial({eltwise, {x, x, x}}).fill(0, kinks).fill(1, {4}).run().values(2);
        };
        EXPECT_EQ(gradient(relu, {0, -0.0}), (Values{0, 0}));
        EXPECT_EQ(gradient({LW_ELTWISE_LEAKY_RELU, 0.25}, {0, -0.0}), (Values{1, 1}));
        EXPECT_EQ(gradient({LW_ELTWISE_ABS}, {0, -0.0}), (Values{0, 0}));
        EXPECT_EQ(gradient({LW_ELTWISE_CLIP, -1, 6}, {-1, 6}), (Values{0, 0}));
        EXPECT_EQ(gradient({LW_ELTWISE_HARDSIGMOID, 1.0 / 6, 0.5}, {-3, 3}), (Values{0, 0}));
        EXPECT_EQ(gradient({LW_ELTWISE_HARDSWISH, 1.0 / 6, 0.5}, {-3, 3}), (Values{0, 4}));
    }
}

TEST(KnownFaults, Bf16GradientCountsPast256) {
    const Desc x = dense(LW_BF16, {1600, 2}), w = dense(LW_BF16, {2});
    Trial trial({per_channel, {x, w, x, x, w}});
    trial.fill(0, {-1}).fill(1, {0.5}).fill(2, {-1}).run();
    EXPECT_EQ(trial.values(4), (Values{1600, 1600}));
    EXPECT_EQ(Trial({add, {x, w, x, x, w}}).fill(2, {1}).run().values(4), (Values{1600, 1600}));
}

TEST(KnownFaults, Bf16Rounding) {
    for (const Problem &problem : conversions(dense(LW_F32, {5}), dense(LW_BF16, {5}))) {
        Trial trial(problem);
        trial.fill_bits(0, {0x00400000, 0x3f808000, 0x3f818000, 0x7f7fffff, 0x7f800001}).run();
        std::array<uint16_t, 4> bits{};
        std::memcpy(bits.data(), trial[1].data(), sizeof bits);
        EXPECT_EQ(bits, (std::array<uint16_t, 4>{0x0040, 0x3f80, 0x3f82, 0x7f80}));
        EXPECT_TRUE(std::isnan(trial[1].get(4)));
    }
}

TEST(KnownFaults, TheChannelAxisIsNeverGuessed) {
    const Desc x = dense(LW_F32, {1, 2, 2}), w = dense(LW_F32, {2});
    const auto on_axis = [&](int axis) {
        Trial trial({Prelu{LW_PRELU_CHANNEL, axis}, {x, w, x}});
        return trial.fill(0, {-1, -2, -3, -4}).fill(1, {0.5, 0.25}).run().values(2);
    };
    EXPECT_EQ(on_axis(1), (Values{-0.5, -1, -0.75, -1}));
    EXPECT_EQ(on_axis(2), (Values{-0.5, -0.5, -1.5, -1}));
}

TEST(KnownFaults, AZeroStrideRepeats) {
    const Desc x = dense(LW_F32, {2, 3}), view = strided(LW_F32, {2, 3}, {3, 0});
    std::array<float, 6> src{1, 2, 3, 4, 5, 6}, zeros{}, copy{}, sum{};
    Primitive({identity, {view, x}}).execute({src.data(), copy.data()});
    Primitive({add, {x, view, x}}).execute({zeros.data(), src.data(), sum.data()});
    for (const auto &dst : {copy, sum}) EXPECT_EQ(dst, (std::array<float, 6>{1, 1, 1, 4, 4, 4}));
}

TEST(KnownFaults, PaddingIsWrittenAsZero) {
    const Dims dims{1, 17, 9, 5};
    for (const Problem &problem :
         conversions(dense(LW_F32, dims, "nChw16c"), dense(LW_F32, dims, "nChw4c"))) {
        Trial trial(problem);
        EXPECT_TRUE(trial.fill_inputs().run().is_right());
        for (int pixel = 0; pixel < 45; ++pixel)
            for (int channel : {17, 18, 19})
                EXPECT_EQ(trial[1].at_offset(4 * 45 * 4 + pixel * 4 + channel % 4), 0);
    }
}

TEST(KnownFaults, InPlaceOverTheSecondOperand) {
    const Desc x = dense(LW_F32, {2});
    EXPECT_EQ(Trial({add, {x, x, x}}).fill(0, {1, 1}).fill(1, {3, 5}).run_in_place(1).values(2),
              (Values{4, 6}));
}

TEST(KnownFaults, EmptyTensorsNeedNoMemory) {
    const Desc x = dense(LW_F32, {0});
    const Primitive gelu({Eltwise{LW_ELTWISE_GELU_ERF}, {x, x, x}});
    EXPECT_EQ(gelu.try_execute({nullptr, nullptr, nullptr}), LW_SUCCESS);
}

TEST(KnownFaults, AGradientOverNoElementsIsZero) {
    const Desc x = dense(LW_F32, {0, 3}), w = dense(LW_F32, {3});
    EXPECT_TRUE(same_bits(Trial({per_channel, {x, w, x, x, w}}).run().values(4), {0, 0, 0}));
    EXPECT_TRUE(same_bits(Trial({add, {x, w, x, x, w}}).run().values(4), {0, 0, 0}));
}

} // namespace
} // namespace lanewise::test
