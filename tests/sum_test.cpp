// PReLU's slope gradient keeps its bound on the terms that are worst for a running total.
#include "support/trial.h"

namespace lanewise::test {
namespace {

struct Shape {
    Dims dims;
    const char *tag;
};

/// The sum runs along rows, across them and both, and is short, long, or long enough to share.
const std::vector<Shape> shapes{
    {{1, 1, 256}, "ncw"},  {{1, 2, 5000}, "ncw"},    {{1, 1, 300'001}, "ncw"},
    {{700, 3, 49}, "ncw"}, {{20'000, 2, 2}, "ncw"},  {{1, 3, 50'000}, "nwc"},
    {{1, 64, 256}, "nwc"}, {{2, 17, 3000}, "nCw8c"}, {{300, 301, 1}, "ncw"},
};

/// Every term is `rest`, but for the first of each sum.
void check_sums(lw_data_type type, double first, double rest) {
    for (const auto &[dims, tag] : shapes) {
        const Desc x = dense(type, dims, tag), w = dense(type, {dims[1]});
        if (reference::element_count(x) > 20'000 + scaled(300'000)) continue;
        Trial trial({per_channel, {x, w, x, std::nullopt, w}});
        trial.fill(0, {-1}).fill(1, {1}).fill(2, {-rest});
        for (int64_t channel = 0; channel < dims[1]; ++channel)
            trial[2].set(channel * dims[2], -first);
        EXPECT_TRUE(trial.run().is_right());
    }
}

TEST(Sums, RepeatingTenths) {
    for (lw_data_type type : {LW_F32, LW_F64}) check_sums(type, 0.1, 0.1);
}

// Each small term is just too small to change the large one.
TEST(Sums, OneLargeTermThenManySmall) {
    for (lw_data_type type : {LW_F32, LW_F64})
        check_sums(type, 1, 0.99 * reference::format_of(type).unit_roundoff());
}

// Short planes are joined into long rows, of which the last is ragged and none may be cut again.
TEST(Sums, PlanesOfEverySmallSize) {
    for (lw_data_type type : {LW_F32, LW_F64})
        for (int64_t plane = 1; plane < 256; plane += 2 * (1 + 100 / (1 + scaled(20)))) {
            const Desc x = dense(type, {701, 3, plane}), w = dense(type, {3});
            Trial trial({per_channel, {x, w, x, std::nullopt, w}});
            EXPECT_TRUE(trial.fill(0, {-1, 2, -3}).fill(1, {1}).fill(2, {0.1, 7}).run().is_right());
        }
}

// A compensated sum finds its error by subtraction, which would make this NaN.
TEST(Sums, AnInfiniteTermGivesInfinity) { check_sums(LW_F32, inf, 1); }

} // namespace
} // namespace lanewise::test
