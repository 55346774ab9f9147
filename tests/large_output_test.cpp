// Outputs beyond the last-level cache are stored past it, which needs aligned addresses.
#include "support/trial.h"

#include <cstring>

namespace lanewise::test {
namespace {

constexpr int64_t large = 9 << 20;
constexpr std::byte untouched{0xa5};

/// relu of -3, -2, ..., 3 over and over, into rows `row_stride` apart from byte `offset` on.
void expect_relu(int64_t rows, int64_t length, int64_t row_stride, size_t offset) {
    const auto input = [](int64_t index) { return float(index % 7 - 3); };
    std::vector<float> src(rows * length);
    for (size_t k = 0; k < src.size(); ++k) src[k] = input(int64_t(k));
    std::vector memory(rows * row_stride * sizeof(float) + 256, untouched), expected = memory;
    const size_t start = -uintptr_t(memory.data()) % 64 + 64 + offset;
    for (int64_t k = 0; k < rows * length; ++k) {
        const float result = std::max(input(k), 0.0F);
        const int64_t place = k / length * row_stride + k % length;
        std::memcpy(&expected[start + place * sizeof result], &result, sizeof result);
    }

    const Desc x = dense(LW_F32, {rows, length}),
               y = strided(LW_F32, {rows, length}, {row_stride, 1});
    Primitive({relu, {x, y}}).execute({src.data(), &memory[start]});
    EXPECT_TRUE(memory == expected) << rows << " rows, " << row_stride << " apart, from " << offset;
}

TEST(LargeOutput, IsRightAtAnyAlignment) {
    if (scaled(100) < 50) GTEST_SKIP() << "Too slow for a low effort";
    for (size_t offset : {0, 2, 4, 60}) expect_relu(1, large + 5, large + 5, offset);
    for (int64_t row_stride : {1024, 1001})
        for (size_t offset : {0, 16}) expect_relu(large / 1000, 1000, row_stride, offset);
}

// Rows of these lengths are panels, bundles and stages, not all of whose vectors are aligned.
TEST(LargeOutput, TakesRowsOfAnyLength) {
    if (scaled(100) < 50) GTEST_SKIP() << "Too slow for a low effort";
    const std::vector<float> src(large);
    std::vector<float> memory(large + 16);
    for (int64_t length : {3, 8, 40, 48, 100, 1024}) {
        const Desc x = dense(LW_F32, {large / length, length});
        const std::span dst = std::span(memory).subspan(
            -uintptr_t(memory.data()) % 64 / sizeof(float), large / length * length);
        Primitive({reference::Softmax{LW_SOFTMAX, 1}, {x, x}})
            .execute({const_cast<float *>(src.data()), dst.data()});
        EXPECT_EQ(std::ranges::count(dst, 1 / float(length)), dst.size()) << length;
    }
}

// Pairs of bf16 vectors share a store, and the cold path of log must not put them out of step.
TEST(LargeOutput, KeepsItsAlignmentThroughColdPaths) {
    if (scaled(100) < 50) GTEST_SKIP() << "Too slow for a low effort";
    constexpr uint16_t one = 0x3f80, minus_infinity = 0xff80;
    std::vector<uint16_t> src(2 * large + 77, one), expected(src.size() + 1), dst = expected;
    for (size_t k = 0; k < src.size(); k += 1009) src[k] = 0, expected[k + 1] = minus_infinity;
    const Desc x = dense(LW_BF16, {int64_t(src.size())});
    Primitive({Eltwise{LW_ELTWISE_LOG}, {x, x}}).execute({src.data(), &dst[1]});
    EXPECT_TRUE(dst == expected);
}

} // namespace
} // namespace lanewise::test
