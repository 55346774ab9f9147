#include "reference/tensor.hpp"

#include <gtest/gtest.h>

namespace lanewise::reference {
namespace {

TEST(Formats, Bf16RoundsToNearestEven) {
    EXPECT_EQ(to_bits16(LW_BF16, 0x1p-127), 0x0040);
    EXPECT_EQ(to_bits16(LW_BF16, 0x1.01p0), 0x3f80);
    EXPECT_EQ(to_bits16(LW_BF16, 0x1.03p0), 0x3f82);
    EXPECT_EQ(to_bits16(LW_BF16, 0x1.fffffep127), 0x7f80);
    EXPECT_EQ(to_bits16(LW_BF16, -0.0), 0x8000);
}

TEST(Formats, F16HasTheLimitsOfIeee754) {
    EXPECT_EQ(from_bits16(LW_F16, 0x7bff), 65504);
    EXPECT_EQ(from_bits16(LW_F16, 0x0400), 0x1p-14);
    EXPECT_EQ(from_bits16(LW_F16, 0x8001), -0x1p-24);
    EXPECT_EQ(to_bits16(LW_F16, 1.0 / 3), 0x3555);
    EXPECT_EQ(to_bits16(LW_F16, 65519.99), 0x7bff);
    EXPECT_EQ(to_bits16(LW_F16, 65520), 0x7c00);
    EXPECT_EQ(to_bits16(LW_F16, -1e300), 0xfc00);
    EXPECT_EQ(to_bits16(LW_F16, 0x1p-25), 0);
}

TEST(Formats, DoubleRoundsOnceAndNotThroughFloat) {
    EXPECT_EQ(to_bits16(LW_BF16, 0x1.01p0 + 0x1p-40), 0x3f81);
    EXPECT_EQ(to_bits16(LW_F16, 0x1.002p0 + 0x1p-40), 0x3c01);
}

TEST(Formats, Bf16IsTheTopHalfOfAFloat) {
    for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
        const uint32_t wide = bits << 16;
        const double expected = load(LW_F32, &wide);
        const double value = from_bits16(LW_BF16, bits);
        ASSERT_TRUE(value == expected || (std::isnan(value) && std::isnan(expected))) << bits;
    }
}

TEST(Formats, EveryValueSurvivesARoundTrip) {
    for (const lw_data_type type : {LW_BF16, LW_F16}) {
        for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
            const double value = from_bits16(type, bits);
            const uint16_t again = to_bits16(type, value);
            ASSERT_TRUE(std::isnan(value) ? std::isnan(from_bits16(type, again)) : again == bits);
        }
    }
}

TEST(Layout, BlocksNestAndPad) {
    // [3, 5] as AB2a4b: 2 x 2 blocks of 8 elements.
    const lw_tensor_desc desc{LW_F32, 2, 0, {3, 5}, {16, 8}, 2, {0, 1}, {2, 4}};
    EXPECT_EQ(offset_of(desc, {1, 2}), 6);
    EXPECT_EQ(offset_of(desc, {2, 4}), 24);
    EXPECT_EQ(extent_of(desc).end, 32);
    EXPECT_EQ(padding_offsets(desc).size(), 32U - 15U);
}

TEST(Tensor, NegativeStridesReachBelowThePointer) {
    Tensor tensor({LW_F64, 1, 1, {4}, {-1}, 0, {}, {}});
    tensor.fill([](int64_t index) { return static_cast<double>(index); });
    EXPECT_EQ(static_cast<double *>(tensor.data())[-2], 3);
    EXPECT_TRUE(tensor.margins_intact());
}

TEST(Tensor, StartsPoisonedAtItsPageOffset) {
    const Tensor tensor({LW_F16, 0, 0, {}, {}, 0, {}, {}}, 66);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(tensor.data()) % Tensor::page_size, 66U);
    EXPECT_TRUE(std::isnan(tensor.get(0)));
}

} // namespace
} // namespace lanewise::reference
