// The scaled sum of any number of tensors gives the results that are worked out here.
#include "checks/creation.h"
#include "checks/exact.h"

namespace lanewise::test {
namespace {

using reference::ScaledSum;

Problem sum_of_alike(size_t count, const Desc &x, const Values &scales = {}) {
    return {ScaledSum{scales}, std::vector<std::optional<Desc>>(count + 1, x)};
}

TEST(ScaledSum, EachSourceHasItsOwnScaleTypeAndLayout) {
    Trial trial({ScaledSum{{2, -0.5, 1}},
                 {dense(LW_BF16, {2, 2}, "ba"), dense(LW_F64, {2, 2}, "aB8b"),
                  strided(LW_F16, {2, 2}, {0, -3}), dense(LW_F32, {2, 2})}});
    trial.fill(0, {1, 2, 3, 4}).fill(1, {10, 20, 30, 40}).fill(2, {100, 200});
    EXPECT_EQ(trial.run().values(3), (Values{97, 194, 91, 188}));
}

TEST(ScaledSum, SpecialValuesCountWhateverTheScale) {
    Trial trial(sum_of_alike(2, dense(LW_F32, {4}), {1, 0}));
    trial.fill(0, {1, 1, -inf, 2}).fill(1, {nan, inf, 1, 3});
    EXPECT_TRUE(same_bits(trial.run().values(2), {nan, nan, -inf, 2}));
}

// A partial sum that was kept in dst would lose the ones, or overflow.
TEST(ScaledSum, SixteenBitTypesAccumulateInF32) {
    Trial ones(sum_of_alike(400, dense(LW_BF16, {}))), large(sum_of_alike(400, dense(LW_F16, {})));
    for (size_t slot = 0; slot < 400; ++slot) {
        ones.fill(slot, {slot == 0 ? 8192.0 : 1});
        large.fill(slot, {slot < 201 ? 16384.0 : -16384.0});
    }
    EXPECT_EQ(ones.run().values(400), Values{8576});
    EXPECT_EQ(large.run().values(400), Values{32768});
}

// Two elements in three have the terms that are worst for a running total.
TEST(ScaledSum, AnyNumberOfSourcesAlsoInPlace) {
    for (lw_data_type type : {LW_F32, LW_F64}) {
        const double small = 0.99 * reference::format_of(type).unit_roundoff();
        for (size_t count : {1, 2, 3, 11, 12, 13, 25, 144, 145, 2000}) {
            Random random;
            Values scales(count, 1);
            for (size_t slot = 1; slot < count; slot += 2) scales[slot] = 0.75;
            Trial trial(sum_of_alike(count, dense(type, {37}), scales));
            std::vector<Row> terms(37);
            for (size_t slot = 0; slot < count; ++slot) {
                trial.fill(slot, {random.ordinary(), 0.1, slot == 0 ? 1 : small});
                for (int64_t k = 0; Row & row : terms)
                    row.push_back(Exact(scales[slot]) * trial[slot].get(k++));
            }
            std::vector<Bounded> expected(terms.size());
            std::ranges::transform(terms, expected.begin(),
                                   [&](const Row &row) { return sum_of(row, type); });
            EXPECT_TRUE(within(trial.run()[count], expected)) << count << " sources";
            for (size_t input : {size_t{0}, count / 2, count - 1})
                EXPECT_TRUE(within(trial.run_in_place(input)[count], expected))
                    << "over source " << input << " of " << count;
        }
    }
}

TEST(ScaledSum, OneTensorInEverySlot) {
    Values data{1, -2, 3};
    Primitive(sum_of_alike(200, dense(LW_F64, {3}))).execute(Pointers(201, data.data()));
    EXPECT_EQ(data, (Values{200, -400, 600}));
}

TEST(ScaledSum, EmptyTensorsNeedNoMemory) {
    for (size_t count : {2, 20})
        EXPECT_EQ(
            Primitive(sum_of_alike(count, dense(LW_F32, {3, 0}))).try_execute(Pointers(count + 1)),
            LW_SUCCESS);
}

TEST(ScaledSum, Refusals) {
    const Desc x = dense(LW_F32, {2, 3}), row = dense(LW_F32, {1, 3});
    const Problem good = sum_of_alike(2, x);
    EXPECT_TRUE(refused(create(with_tensor(good, 1, row)), {"srcs"}));
    EXPECT_TRUE(refused(create(with_tensor(good, 1, Desc{})), {"srcs"}));
    EXPECT_TRUE(refused(create(with_tensor(good, 2, row)), {"dst"}));
    EXPECT_TRUE(refused(create(with_tensor(good, 2, {})), {"dst"}));
    EXPECT_TRUE(refused(create(sum_of_alike(LW_MAX_TENSORS + 1, x)), {"count"}, LW_UNSUPPORTED));

    lw_primitive_desc *pd = nullptr;
    for (int count : {0, -1})
        EXPECT_TRUE(refused(lw_sum_desc_create(&pd, count, nullptr, &x, &x, nullptr), {"count"}));
    EXPECT_TRUE(refused(lw_sum_desc_create(&pd, 1, nullptr, nullptr, &x, nullptr), {"srcs"}));

    std::array<float, 13> data{};
    EXPECT_TRUE(
        refused(Primitive(good).try_execute({&data[7], &data[1], &data[0]}), {"srcs", "dst"}));
}

} // namespace
} // namespace lanewise::test
