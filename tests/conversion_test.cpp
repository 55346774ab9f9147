// A result is rounded to its tensor's type once, to nearest even, and keeps subnormal numbers.
#include "support/sweep.h"
#include "support/trial.h"

namespace lanewise::test {
namespace {

using reference::format_of;

/// Numbers of `to` in each of its binades, the ties between them, and the neighbours of those ties
/// in `from`. Rounding in two steps would take the neighbours for ties.
Values around_ties(lw_data_type from, lw_data_type to) {
    const reference::Format wide = format_of(from), narrow = format_of(to);
    Values values{nan, inf, -inf, wide.largest(), -wide.smallest()};
    for (double power = narrow.smallest(); power / 2 < narrow.largest(); power *= 2) {
        const double above = narrow.ulp(power), below = narrow.ulp(power * 0.75);
        for (double tie : {power - below / 2, power + above / 2, power + 1.5 * above})
            for (double value : {power, tie, tie - wide.ulp(tie), tie + wide.ulp(tie)})
                values.insert(values.end(), {value, -value});
    }
    return values;
}

TEST(Conversion, RoundsOnceBetweenEveryPairOfTypes) {
    for (lw_data_type from : all_types) {
        for (lw_data_type to : all_types) {
            const Values values = around_ties(from, to == LW_F64 ? from : to);
            const Dims dims{int64_t(values.size())};
            for (const Problem &problem : conversions(dense(from, dims), dense(to, dims)))
                EXPECT_TRUE(Trial(problem).fill(0, values).run().is_right());
        }
    }
}

TEST(Conversion, Every16BitValueToEveryOtherType) {
    for (lw_data_type from : {LW_BF16, LW_F16}) {
        const Patterns all = strided_patterns(from, 1 << 16);
        for (lw_data_type to : all_types) {
            if (to == from) continue;
            for (const Problem &problem : conversions(dense(from, {1 << 16}), dense(to, {1 << 16})))
                EXPECT_TRUE(Trial(problem).fill_bits(0, all).run().is_right());
        }
    }
}

// In a 16-bit type these are all the patterns. In any, they include signalling NaNs.
TEST(Conversion, AReorderWithinATypeKeepsEveryBit) {
    for (lw_data_type type : all_types) {
        const Patterns patterns = strided_patterns(type, 1 << 16);
        const Dims dims{256, 256};
        for (const Desc &y : {dense(type, dims), dense(type, dims, "ba"),
                              dense(type, dims, "aB12b"), strided(type, dims, {512, 2})})
            EXPECT_TRUE(
                Trial({Reorder{}, {dense(type, dims), y}}).fill_bits(0, patterns).run().is_right());
    }
}

// Rounding by integer addition can carry a payload into the sign, or drop all of it.
TEST(Conversion, ANanOfAnyPayloadStaysOne) {
    for (lw_data_type from : {LW_F32, LW_F64}) {
        const int width = 8 * format_of(from).bytes, fraction = format_of(from).precision - 1;
        const uint64_t sign = uint64_t{1} << (width - 1);
        const uint64_t infinity = (sign - 1) >> fraction << fraction;
        std::vector<uint64_t> nans;
        for (int bit = 0; bit < fraction; ++bit)
            for (uint64_t payload : {uint64_t{1} << bit, (uint64_t{2} << bit) - 1})
                nans.insert(nans.end(), {infinity | payload, sign | infinity | payload});

        const Dims dims{int64_t(nans.size())};
        for (lw_data_type to : all_types) {
            for (const auto &operation :
                 std::array<Problem::Operation, 3>{identity, relu, Reorder{}}) {
                Trial trial({operation, {dense(from, dims), dense(to, dims)}});
                trial.fill_bits(0, nans).run();
                EXPECT_TRUE(same_bits(trial.values(1), Values(nans.size(), nan)))
                    << to_string(trial.problem());
            }
        }
    }
}

} // namespace
} // namespace lanewise::test
