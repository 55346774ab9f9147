// Every listed operation keeps its bound over the whole range of each type.
#include "support/trial.h"

#include <bit>
#include <numeric>

namespace lanewise::test {
namespace {

using Patterns = std::vector<uint64_t>;

/// Evenly spread bit patterns, and those around the values at which formulas change or overflow.
Patterns f32_sweep() {
    Patterns patterns;
    const uint64_t step = (uint64_t{1} << 32) / scaled(100'000) | 1;
    for (uint64_t bits = 0; bits >> 32 == 0; bits += step) patterns.push_back(bits);
    // Most patterns are huge or tiny, and most of the work is between.
    Random random;
    for (int64_t left = scaled(50'000); left > 0; --left)
        patterns.push_back(
            std::bit_cast<uint32_t>(float(random.ordinary() * random.pick({1, 26}))));
    for (float edge : {0.0F, 0x1p-126F, 0x1p-24F, 0x1p-14F, 1.0F, 11.089866F, 87.336544F,
                       88.722839F, 103.97208F, 65520.0F, float(inf), float(nan)})
        for (float sign : {1.0F, -1.0F})
            for (int distance = -2; distance <= 2; ++distance)
                patterns.push_back(std::bit_cast<uint32_t>(std::copysign(edge, sign)) + distance);
    return patterns;
}

class Accuracy : public testing::TestWithParam<Eltwise> {
protected:
    static void check(lw_data_type in, lw_data_type out, const Patterns &inputs) {
        const Dims dims{int64_t(inputs.size())};
        const Desc x = dense(in, dims), y = dense(out, dims);
        EXPECT_TRUE(Trial({GetParam(), {x, y}}).fill_bits(0, inputs).run().is_right());

        // None is zero, which would hide the derivative.
        const Values gradients{1, -1.5, 0.3, 1, 117, -0.007, 1.99};
        Trial backward({GetParam(), {x, y, y}});
        EXPECT_TRUE(backward.fill_bits(0, inputs).fill(1, gradients).run().is_right());
    }
};

TEST_P(Accuracy, Every16BitInput) {
    Patterns all(1 << 16);
    std::iota(all.begin(), all.end(), 0);
    for (lw_data_type type : {LW_BF16, LW_F16}) check(type, type, all);
}

TEST_P(Accuracy, F32Sweep) {
    static const Patterns sweep = f32_sweep();
    for (lw_data_type out : {LW_F32, LW_BF16, LW_F16}) check(LW_F32, out, sweep);
}

TEST_P(Accuracy, EveryPairOfSpecialValues) {
    for (lw_data_type type : all_types) {
        if (type == LW_F64 && !has_f64(GetParam())) continue;
        const reference::Format format = reference::format_of(type);
        Values special{nan};
        for (double size : {0.0, format.smallest(), 0.5, 3.0, 20.0, 95.0, format.largest(), inf})
            special.insert(special.end(), {size, -size});
        const auto count = int64_t(special.size());
        Values rows;
        for (double value : special) rows.insert(rows.end(), count, value);

        const Desc x = dense(type, {count, count});
        EXPECT_TRUE(Trial({GetParam(), {x, x}}).fill(0, special).run().is_right());
        EXPECT_TRUE(Trial({GetParam(), {x, x, x}}).fill(0, special).fill(1, rows).run().is_right());
    }
}

INSTANTIATE_TEST_SUITE_P(, Accuracy, testing::ValuesIn(all_operations()), [](const auto &test) {
    const lw_eltwise_info &listed = *lw_eltwise_op_info(test.param.op);
    return std::string(listed.name) + (test.param.alpha == listed.default_alpha ? "" : "_varied");
});

// The judge takes its bounds from the library's list, so the list itself is held to the docs.
TEST(ErrorBounds, AreTheDocumentedOnes) {
    for (const Eltwise &eltwise : all_operations()) {
        const lw_eltwise_info &info = *lw_eltwise_op_info(eltwise.op);
        const std::string_view name = info.name;
        const bool is_exact = name == "relu" || name == "leaky_relu";
        EXPECT_EQ(info.forward_ulp, is_exact ? 0.5 : name == "exp" ? 2 : 4) << name;
        EXPECT_EQ(info.backward_ulp, is_exact ? 0.5 : 6) << name;
    }
}

} // namespace
} // namespace lanewise::test
