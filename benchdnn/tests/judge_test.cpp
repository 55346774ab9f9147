// Decimal values come from mpmath at 60 digits.
#include "reference/binary.hpp"
#include "reference/eltwise.hpp"
#include "reference/prelu.hpp"
#include "reference/reorder.hpp"
#include "tests/tensor_of.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace lanewise::reference {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

EltwiseJudge judge(lw_eltwise_op op, double alpha = 1, lw_data_type output = LW_F32) {
    return {{op, alpha}, {compute_type({output}), output}};
}

TEST(Judge, OneUlpBeyondTheBoundFails) {
    constexpr double e = 0x1.5bf0a8p1; // 0.35 ULP below exp(1).
    constexpr double ulp = 0x1p-22;
    EXPECT_TRUE(judge(LW_ELTWISE_EXP).forward(1, e + 2 * ulp).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP).forward(1, e + 3 * ulp).ok);
    EXPECT_NEAR(judge(LW_ELTWISE_EXP).forward(1, e - 2 * ulp).ulp_error, 2.35, 0.01);
    EXPECT_TRUE(judge(LW_ELTWISE_EXP).backward(1, -2, -2 * (e + 6 * ulp)).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP).backward(1, -2, -2 * (e + 7 * ulp)).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_EXP, 0, LW_F64).forward(1, 0x1.5bf0a8b14576bp1).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP, 0, LW_F64).forward(1, 0x1.5bf0a8b14576cp1).ok);
}

TEST(Judge, SixteenBitResultsAreOneOfTheTwoNeighbours) {
    const EltwiseJudge exp = judge(LW_ELTWISE_EXP, 0, LW_BF16);
    EXPECT_TRUE(exp.forward(1, 0x1.5ap1).ok);
    EXPECT_TRUE(exp.forward(1, 0x1.5cp1).ok);
    EXPECT_FALSE(exp.forward(1, 0x1.5ep1).ok);
    EXPECT_FALSE(exp.forward(0, 0x1.02p0).ok);
}

TEST(Judge, ExactOperationsHaveOneAnswer) {
    const EltwiseJudge leaky = judge(LW_ELTWISE_LEAKY_RELU, 0.1);
    EXPECT_TRUE(leaky.forward(-3, -3 * 0.1F).ok);
    EXPECT_FALSE(leaky.forward(-3, std::nextafter(-3 * 0.1F, 0.0F)).ok);
    EXPECT_FALSE(leaky.forward(-0x1p-130, -0.0).ok);
    EXPECT_TRUE(leaky.backward(0, 1, 0.1F).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_RELU).backward(0, -inf, 0).ok);
}

TEST(Judge, SpecialValues) {
    EXPECT_FALSE(judge(LW_ELTWISE_RELU).forward(-1, -0.0).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_RELU).forward(-0.0, -0.0).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_RELU).forward(-0.0, 0.0).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_RELU).forward(nan, 0).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_TANH).forward(-0.0, 0.0).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_TANH).forward(1, nan).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP).forward(nan, inf).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_GELU_ERF).forward(-inf, 0).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_GELU_ERF).forward(-inf, -1e-9).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_GELU_ERF).backward(inf, 3, 3).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_GELU_ERF).backward(inf, 3, nan).ok);
}

TEST(Judge, OnlyAResultThatDoesNotFitOverflows) {
    EXPECT_TRUE(judge(LW_ELTWISE_EXP).forward(89, inf).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP).forward(89, 0x1.fffffep127).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP).forward(89, -inf).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP).forward(88, inf).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_SOFTPLUS, 4).forward(0x1p127, 0x1p127).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_SOFTPLUS, 4).forward(0x1p127, inf).ok);
    // The derivative alone may, even where the product would fit.
    EXPECT_TRUE(judge(LW_ELTWISE_EXP).backward(100, -1e-10, -inf).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP).backward(80, -1e-10, -inf).ok);
}

TEST(Judge, AllowancesHoldOnlyWhereTheyAreGranted) {
    constexpr double gelu = -0.00404969409489; // At -3.
    EXPECT_TRUE(judge(LW_ELTWISE_GELU_ERF).forward(-3, gelu + 0.9 * 0x1p-24).excused);
    EXPECT_FALSE(judge(LW_ELTWISE_GELU_ERF).forward(-3, gelu + 1.1 * 0x1p-24).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_GELU_ERF).forward(-0x1p-30, 0).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_GELU_ERF).backward(-18, 8, 0.9 * 0x1p-20).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_GELU_ERF).backward(-18, 8, 1.1 * 0x1p-20).ok);

    // 2^-118 is exp(-81.8).
    EXPECT_TRUE(judge(LW_ELTWISE_SIGMOID).forward(-82, 0).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_SIGMOID).forward(-81, 0).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_SOFTPLUS, 0x1p-6).forward(-82 * 64, 0).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_EXP).forward(-100, 0).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_EXP).backward(-100, 1e30, 0).ok);
}

TEST(Judge, SwishIsExcusedOnTheSideWhereItsDerivativeCrossesZero) {
    constexpr double slope = -0.0907842487848955; // At alpha x = -2.
    EXPECT_TRUE(judge(LW_ELTWISE_SWISH, -1).backward(2, 1, slope + 0.9 * 0x1p-23).excused);
    EXPECT_FALSE(judge(LW_ELTWISE_SWISH, -1).backward(2, 1, slope + 1.1 * 0x1p-23).ok);
    EXPECT_EQ(judge(LW_ELTWISE_SWISH, -1).allowance(Direction::backward, -2), 0);
}

TEST(Judge, PowFollowsAnnexF) {
    struct Corner {
        double base, exponent, right, wrong;
    };
    for (const auto &[base, exponent, right, wrong] : std::initializer_list<Corner>{
             {-0.0, 0.5, 0, -0.0},
             {-inf, 0.5, inf, nan},
             {-0.0, -3, -inf, inf},
             {-0.0, 3, -0.0, 0},
             {nan, 0, 1, nan},
             {1, nan, 1, nan},
             {-1, inf, 1, 0x1.000002p0},
             {0.5, inf, 0, 0x1p-149},
             {-2, 0.5, nan, 0},
         }) {
        const EltwiseJudge pow({LW_ELTWISE_POW, 1, exponent}, {LW_F32, LW_F32});
        EXPECT_TRUE(pow.forward(base, right).ok) << base << ' ' << exponent;
        EXPECT_FALSE(pow.forward(base, wrong).ok) << base << ' ' << exponent;
    }
    const EltwiseJudge constant({LW_ELTWISE_POW, 1, 0}, {LW_F32, LW_F32});
    EXPECT_TRUE(constant.backward(0, inf, 0).ok);
    EXPECT_FALSE(constant.backward(0, 1, nan).ok);
}

TEST(Judge, AGradientFromTheOutputTakesItAsStored) {
    constexpr auto from_dst = Direction::backward_from_dst;
    constexpr double y = 1 - 0x1p-24;
    EXPECT_TRUE(judge(LW_ELTWISE_TANH).judge(from_dst, y, 1, 0x1p-23).ok);
    EXPECT_FALSE(judge(LW_ELTWISE_TANH).judge(from_dst, y, 1, 0).ok);
    EXPECT_TRUE(judge(LW_ELTWISE_ELU, 0).accepts(from_dst));
    EXPECT_FALSE(judge(LW_ELTWISE_ELU, -1).accepts(from_dst));
    EXPECT_FALSE(judge(LW_ELTWISE_GELU_ERF).accepts(from_dst));
}

TEST(Judge, ASerialChainMissesTheBoundOnSums) {
    Sum sum;
    float serial = 0;
    for (int i = 0; i < 256; ++i) {
        const float term = i == 0 ? 1 : 0x1p-24F;
        sum.add(term);
        serial += term;
    }
    EXPECT_FALSE(sum.judge(serial, {LW_F32, LW_F32}).ok);
    EXPECT_TRUE(sum.judge(1 + 240 * 0x1p-24, {LW_F32, LW_F32}).ok);
    EXPECT_FALSE(sum.judge(1 + 236 * 0x1p-24, {LW_F32, LW_F32}).ok);
    EXPECT_TRUE(sum.judge(1, {LW_F32, LW_BF16}).ok);
    EXPECT_FALSE(sum.judge(0x1.02p0, {LW_F32, LW_BF16}).ok);
    EXPECT_FALSE(sum.judge(nan, {LW_F32, LW_F32}).ok);
}

TEST(Check, PreluFollowsTheChannelAxis) {
    const Tensor src = tensor_of({1, 2, 2}, {-1, -2, -3, -4});
    const Tensor slopes = tensor_of({2}, {0.5, 0.25});
    const Tensor dst = tensor_of({1, 2, 2}, {-0.5, -0.5, -1.5, -1});
    EXPECT_EQ(check_prelu_forward({LW_PRELU_CHANNEL, -1}, src, slopes, dst).first_mismatch, "");
    EXPECT_EQ(check_prelu_forward({LW_PRELU_BROADCAST}, src, slopes, dst).first_mismatch, "");

    const Findings wrong = check_prelu_forward({LW_PRELU_CHANNEL, 1}, src, slopes, dst);
    EXPECT_EQ(wrong.errors, 2);
    EXPECT_EQ(wrong.first_mismatch,
              "dst[0,0,1] (index 1): got -0.5, expected -1, 4.19e+06 ULP off; "
              "src = -2 (-0x1p+1); weights = 0.5 (0x1p-1)");
}

TEST(Check, TheWorstMismatchIsKept) {
    const Tensor src = tensor_of({4}, {1, 1, 1, 1}), dst = tensor_of({4}, {1, 2, 5, 3});
    const Findings findings = check_eltwise_forward({LW_ELTWISE_RELU}, src, dst);
    EXPECT_EQ(findings.errors, 3);
    EXPECT_TRUE(findings.first_mismatch.starts_with("dst[1]"));
    EXPECT_TRUE(findings.worst_mismatch.starts_with("dst[2]"));
}

TEST(Check, PreluGradients) {
    const Tensor src = tensor_of({2, 2}, {-1, 2, -3, 0});
    const Tensor slopes = tensor_of({1, 2}, {0.5, 0.25});
    const Tensor diff_dst = tensor_of({2, 2}, {10, 20, 30, 40});
    const Tensor diff_src = tensor_of({2, 2}, {5, 20, 15, 10});
    Tensor diff_slopes = tensor_of({1, 2}, {-100, 0});
    const auto errors = [&](const Tensor *dx, const Tensor *dw) {
        return check_prelu_backward({LW_PRELU_ELEMENT}, src, slopes, diff_dst, dx, dw).errors;
    };
    EXPECT_EQ(errors(&diff_src, &diff_slopes), 0);
    EXPECT_EQ(errors(&diff_dst, nullptr), 3);
    diff_slopes.set(1, 1e-30);
    EXPECT_EQ(errors(nullptr, &diff_slopes), 1);
}

TEST(Check, BinaryBroadcastsBothOperands) {
    const Tensor a = tensor_of({2, 1}, {2, 4}), b = tensor_of({2}, {2, -1});
    const Tensor y = tensor_of({2, 2}, {4, 0.5, 16, 0.25});
    EXPECT_EQ(check_binary_forward({LW_BINARY_POW}, a, b, y).errors, 0);
    EXPECT_EQ(check_binary_forward({LW_BINARY_MUL}, a, b, y).errors, 3);

    const Tensor dy = tensor_of({2, 2}, {1, 2, 3, 4});
    Tensor da = tensor_of({2, 1}, {-1.5, -2.5}), db = tensor_of({2}, {-3.5, -20});
    const auto errors = [&] {
        return check_binary_backward({LW_BINARY_DIV}, a, b, dy, &da, &db).errors;
    };
    EXPECT_EQ(errors(), 0);
    da.set(1, -2.50001);
    db.set(0, inf);
    EXPECT_EQ(errors(), 2);
}

TEST(Check, AReorderWithinATypeMustKeepANansPayload) {
    const Tensor src = tensor_of({1}, {nan});
    Tensor dst = tensor_of({1}, {nan});
    EXPECT_EQ(check_reorder(src, dst).errors, 0);
    dst.bytes()[0] ^= std::byte{1};
    EXPECT_EQ(check_reorder(src, dst).errors, 1);
}

TEST(Check, PaddingAndOverrunsAreReported) {
    const Tensor src = tensor_of({1, 3}, {-1, 2, 3});
    Tensor dst = tensor_of({1, 3}, {0, 2, 3}, "aB4b");
    auto *memory = static_cast<float *>(dst.data());
    const auto mismatch = [&] {
        return check_eltwise_forward({LW_ELTWISE_RELU}, src, dst).first_mismatch;
    };
    memory[3] = -0.0F;
    EXPECT_EQ(mismatch(), "dst: the padding at offset 3 is -0");
    memory[3] = 0;
    EXPECT_EQ(mismatch(), "");
    memory[4] = 0;
    EXPECT_EQ(mismatch(), "dst: bytes outside the tensor were written");
}

} // namespace
} // namespace lanewise::reference
