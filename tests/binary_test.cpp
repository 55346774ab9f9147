// Binary operations and their gradients keep their bounds in the hardest cases.
#include "support/operations.h"
#include "support/trial.h"

#include <numbers>

namespace lanewise::test {
namespace {

using reference::Format;
using reference::format_of;

struct Pairs {
    Values a, b;

    void add(double first, double second) {
        a.push_back(first);
        b.push_back(second);
    }
};

/// Runs forward, and backward with each list of values for diff_dst.
void check_pairs(const Binary &binary, lw_data_type type, const Pairs &pairs,
                 const std::vector<Values> &diff_dsts) {
    const Desc x = dense(type, {std::ssize(pairs.a)});
    EXPECT_TRUE(Trial({binary, {x, x, x}}).fill(0, pairs.a).fill(1, pairs.b).run().is_right());
    if (!binary.has_backward()) return;
    Trial backward({binary, {x, x, x, x, x}});
    backward.fill(0, pairs.a).fill(1, pairs.b);
    for (const Values &dy : diff_dsts) EXPECT_TRUE(backward.fill(2, dy).run().is_right());
}

Values special_values(const Format &format) {
    const double last_odd = std::ldexp(1, format.precision) - 1;
    Values values{nan};
    for (double magnitude : {0.0, format.smallest(), std::ldexp(1, format.min_exponent()), 0.5,
                             1 - format.unit_roundoff(), 1.0, 1 + format.ulp(1.0), 1.5, 2.0, 3.0,
                             last_odd / 2, last_odd, last_odd + 1, format.largest(), inf})
        values.insert(values.end(), {magnitude, -magnitude});
    return values;
}

/// Of either sign, and in any binade from 2^low to 2^high.
double in_binades(Random &random, int low, int high) {
    const double significand = 1 + double(random.bits()) * 0x1p-64;
    return random.pick({1, -1}) * std::ldexp(significand, int(random.between(low, high)));
}

double in_any_binade(Random &random, const Format &format) {
    return in_binades(random, std::ilogb(format.smallest()), format.max_exponent);
}

/// A base, and an exponent that takes it to anywhere in the range, often close to an end. There the
/// logarithm's error is magnified most, and a factor of a gradient may leave the range alone.
std::pair<double, double> hard_power(Random &random, lw_data_type type) {
    const Format format = format_of(type);
    const double base = reference::round_to(
        type, std::abs(random.pick({in_any_binade(random, format), random.ordinary(),
                                    1 + in_binades(random, -format.precision, -2),
                                    1 + random.ordinary() / 64,
                                    std::numbers::sqrt2 + random.ordinary() / 64})));
    const double binade = random.pick({format.max_exponent, format.min_exponent(), 0});
    const double reach = random.pick({0.5, format.precision / 3.0, format.max_exponent / 4.0});
    const double exponent = (binade + reach * random.ordinary()) / std::log2(base);
    return random.one_in(8) ? std::pair(-base, std::rint(exponent)) : std::pair(base, exponent);
}

Values ordinary_values(Random &random) {
    Values values(1009);
    for (double &value : values) value = random.ordinary();
    return values;
}

class EachBinary : public testing::TestWithParam<Binary> {};

TEST_P(EachBinary, StatesItsBounds) {
    const lw_binary_info &info = *lw_binary_op_info(GetParam().op);
    EXPECT_EQ(info.forward_ulp, GetParam().forward_ulp());
    ASSERT_EQ(info.has_backward != 0, GetParam().has_backward());
    if (!info.has_backward) return;
    EXPECT_EQ(info.backward_ulp, GetParam().backward_ulp());
}

TEST_P(EachBinary, EveryPairOfSpecialValues) {
    for (lw_data_type type : all_types) {
        const Format format = format_of(type);
        const Values values = special_values(format);
        Pairs pairs;
        for (double a : values)
            for (double b : values) pairs.add(a, b);
        check_pairs(GetParam(), type, pairs,
                    {{1}, {-1.3}, {0}, {format.smallest()}, {format.largest()}, {-inf}, {nan}});
    }
}

TEST_P(EachBinary, PairsFromEveryBinade) {
    Random random(first_seed());
    for (lw_data_type type : all_types) {
        const Format format = format_of(type);
        Pairs pairs;
        for (int64_t left = scaled(2000); left > 0; --left) {
            const double any = in_any_binade(random, format);
            const double moderate = in_binades(random, -format.precision, format.precision);
            const double subnormal = format.smallest() * in_binades(random, 0, format.precision);
            pairs.add(any, in_any_binade(random, format));
            pairs.add(any, any * moderate);
            pairs.add(subnormal, moderate);
        }
        check_pairs(GetParam(), type, pairs, {ordinary_values(random)});
    }
}

INSTANTIATE_TEST_SUITE_P(, EachBinary, testing::ValuesIn(binary_operations()),
                         [](const auto &test) { return lw_binary_op_info(test.param.op)->name; });

TEST(Binary, PowToTheEndsOfItsRange) {
    Random random(first_seed());
    for (lw_data_type type : all_types) {
        Pairs pairs;
        for (int64_t left = scaled(format_of(type).bytes == 2 ? 30'000 : 150'000); left > 0;
             --left) {
            const auto [base, exponent] = hard_power(random, type);
            pairs.add(base, exponent);
        }
        check_pairs(power, type, pairs, {ordinary_values(random)});
    }
}

// A block makes an axis of size 1 look longer, but an operand that lacks the axis is not summed.
TEST(Binary, PaddingIsNoBroadcast) {
    const Desc x = dense(LW_F32, {1, 97}, "Ab8a");
    for (lw_binary_op op : {LW_BINARY_SUB, LW_BINARY_MUL}) {
        for (const Desc &row : {dense(LW_F32, {97}), dense(LW_F64, {97}),
                                strided(LW_BF16, {97}, {2}), dense(LW_F32, {1, 97})}) {
            EXPECT_TRUE(Trial({Binary{op}, {x, row, x, x, row}}).fill_inputs().run().is_right());
            EXPECT_TRUE(Trial({Binary{op}, {row, x, x, row, x}}).fill_inputs().run().is_right());
        }
    }
}

// Each gradient needs all of the other operand, which is being overwritten.
TEST(Binary, BothGradientsOfAnOuterProductOverTheirOperands) {
    for (const Dims &dims : {Dims{3, 5}, {70, 129}, {2, 20'000}, {20'000, 3}}) {
        const Desc a = dense(LW_F32, {dims[0], 1}), b = dense(LW_F32, {dims[1]});
        Trial trial({Binary{LW_BINARY_MUL}, {a, b, dense(LW_F32, dims), a, b}});
        with_threads(3, [&] { trial.fill_inputs().run_in_place(0, 1); });
        EXPECT_TRUE(trial.is_right());
    }
}

} // namespace
} // namespace lanewise::test
