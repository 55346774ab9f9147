// Reductions give the results that are worked out here.
#include "checks/creation.h"
#include "checks/exact.h"

namespace lanewise::test {
namespace {

using reference::Reduction;

constexpr Reduction sum{LW_REDUCTION_SUM}, mean{LW_REDUCTION_MEAN}, min{LW_REDUCTION_MIN},
    max{LW_REDUCTION_MAX}, product{LW_REDUCTION_PRODUCT};
constexpr std::array root_norms{LW_REDUCTION_NORM_LP_MAX, LW_REDUCTION_NORM_LP_SUM};
constexpr std::array norms{LW_REDUCTION_NORM_LP_MAX, LW_REDUCTION_NORM_LP_SUM,
                           LW_REDUCTION_NORM_LP_POWER_P_MAX, LW_REDUCTION_NORM_LP_POWER_P_SUM};
const Dims row_lengths{2, 3, 10, 17, 33, 129, 2500};

Values results(const Reduction &reduction, const Desc &src, const Dims &dst, const Values &values) {
    return Trial({reduction, {src, dense(src.type, dst)}}).fill(0, values).run().values(1);
}

Problem of_each_row(const Reduction &reduction, const Desc &matrix) {
    return {reduction, {matrix, dense(matrix.type, {matrix.dims[0], 1})}};
}

Bounded exact_norm(const Reduction &norm, const Row &row, lw_data_type type) {
    const lw_reduction_op op = norm.op;
    const Exact p = norm.p, eps = norm.eps;
    const Exact s = sum_of(row, type, [&](Exact x) { return std::pow(std::abs(x), p); }).value;
    const bool adds = op == LW_REDUCTION_NORM_LP_SUM || op == LW_REDUCTION_NORM_LP_POWER_P_SUM;
    const bool has_root = std::ranges::count(root_norms, op) > 0;
    const Exact result = std::pow(adds ? s + eps : std::max(s, eps), has_root ? 1 / p : 1);
    return {result, sum_tolerance(row.size(), type) * result};
}

/// Runs a trial of `of_each_row`.
void check_norms(Trial &trial) {
    const auto &norm = std::get<Reduction>(trial.problem().operation);
    std::vector<Bounded> expected;
    for (const Row &row : rows_of(trial[0]))
        expected.push_back(exact_norm(norm, row, trial[0].type()));
    EXPECT_TRUE(within(trial.run()[1], expected)) << to_string(trial.problem());
}

/// Every row is full of `usual`, but every second one holds `odd` once.
void check_odd_one_out(const Reduction &reduction, const Desc &matrix, double usual, double odd,
                       double with_odd, double without) {
    Trial trial(of_each_row(reduction, matrix));
    plant_in_every_second_row(trial.fill(0, {usual})[0], odd);
    Values expected(matrix.dims[0]);
    for (size_t row = 0; row < expected.size(); ++row) expected[row] = row % 2 ? without : with_odd;
    EXPECT_TRUE(same_bits(trial.run().values(1), expected)) << to_string(trial.problem());
}

TEST(Reduction, ListOfOperations) {
    const std::array names{"sum",
                           "mean",
                           "min",
                           "max",
                           "product",
                           "norm_lp_max",
                           "norm_lp_sum",
                           "norm_lp_power_p_max",
                           "norm_lp_power_p_sum"};
    ASSERT_EQ(lw_reduction_op_count(), std::ssize(names));
    for (int op = 0; op < std::ssize(names); ++op) {
        const lw_reduction_info &info = *lw_reduction_op_info(lw_reduction_op(op));
        EXPECT_STREQ(info.name, names[op]);
        EXPECT_EQ(info.parameter_count, 2 * std::ranges::count(norms, op));
    }
}

TEST(Reduction, EachOperationOnEachSetOfAxes) {
    const struct {
        Reduction reduction;
        Values of_rows, of_columns, of_all;
    } cases[] = {
        {sum, {1, 5}, {-3, 4, 5}, {6}},
        {mean, {1.0 / 3, 5.0 / 3}, {-1.5, 2, 2.5}, {1}},
        {min, {-2, -4}, {-4, -2, 2}, {-4}},
        {max, {2, 6}, {1, 6, 3}, {6}},
        {product, {-4, -72}, {-4, -12, 6}, {288}},
        {{LW_REDUCTION_NORM_LP_MAX, 2, 16}, {4, 7.810250}, {4.123106, 6.324555, 4}, {8.366600}},
        {{LW_REDUCTION_NORM_LP_SUM, 1, 0.5}, {5.5, 13.5}, {5.5, 8.5, 5.5}, {18.5}},
        {{LW_REDUCTION_NORM_LP_POWER_P_MAX, 3, 40}, {40, 307}, {65, 224, 40}, {324}},
        {{LW_REDUCTION_NORM_LP_POWER_P_SUM, 2, 1}, {10, 62}, {18, 41, 14}, {71}},
    };
    const Values values{1, -2, 2, -4, 6, 3};
    for (const Desc &x : {dense(LW_F32, {2, 3}), dense(LW_F64, {2, 3}, "ba"),
                          dense(LW_F32, {2, 3}, "aB8b"), strided(LW_F32, {2, 3}, {-9, 2})}) {
        for (const auto &[reduction, of_rows, of_columns, of_all] : cases) {
            SCOPED_TRACE(to_string(of_each_row(reduction, x)));
            EXPECT_TRUE(close_to(results(reduction, x, {2, 1}, values), of_rows));
            EXPECT_TRUE(close_to(results(reduction, x, {1, 3}, values), of_columns));
            EXPECT_TRUE(close_to(results(reduction, x, {1, 1}, values), of_all));
        }
    }
}

TEST(Reduction, AxesThatAreNotNeighbours) {
    EXPECT_EQ(results(sum, dense(LW_F32, {2, 2, 2}), {1, 2, 1}, {1, 2, 4, 8, 16, 32, 64, 128}),
              (Values{51, 204}));
}

TEST(Reduction, ARepeatedElementCountsEachTime) {
    const Desc x = strided(LW_F32, {10}, {0});
    EXPECT_EQ(results(sum, x, {1}, {2}), Values{20});
    EXPECT_EQ(results(product, x, {1}, {2}), Values{1024});
}

TEST(Reduction, OfOneElementEachAlsoInPlace) {
    for (const Desc &x : {dense(LW_F32, {}), dense(LW_F32, {100, 1})}) {
        for (const auto &[reduction, result] : {std::pair{sum, -3},
                                                {mean, -3},
                                                {min, -3},
                                                {max, -3},
                                                {product, -3},
                                                {{LW_REDUCTION_NORM_LP_SUM, 2, 16}, 5}}) {
            Trial trial({reduction, {x, x}});
            const Values expected(trial[0].size(), result);
            EXPECT_TRUE(close_to(trial.fill(0, {-3}).run().values(1), expected));
            EXPECT_TRUE(close_to(trial.run_in_place(0).values(1), expected));
        }
    }
}

TEST(Reduction, OverNoElements) {
    for (const auto &[reduction, result] : {std::pair{sum, 0.0},
                                            {mean, nan},
                                            {min, inf},
                                            {max, -inf},
                                            {product, 1},
                                            {{LW_REDUCTION_NORM_LP_MAX, 2, 0}, 0},
                                            {{LW_REDUCTION_NORM_LP_MAX, 2, 4}, 2},
                                            {{LW_REDUCTION_NORM_LP_SUM, 3, 8}, 2},
                                            {{LW_REDUCTION_NORM_LP_POWER_P_MAX, 2, 4}, 4},
                                            {{LW_REDUCTION_NORM_LP_POWER_P_SUM, 3, 8}, 8}}) {
        for (lw_data_type type : all_types) {
            const Desc x = dense(type, {3, 0});
            SCOPED_TRACE(to_string(of_each_row(reduction, x)));
            EXPECT_TRUE(close_to(results(reduction, x, {3, 1}, {0}), Values(3, result)));
            EXPECT_TRUE(close_to(results(reduction, x, {1, 1}, {0}), {result}));
            EXPECT_EQ(Primitive({reduction, {x, dense(type, {1, 0})}}).try_execute(Pointers(2)),
                      LW_SUCCESS);
        }
    }
}

// Tenths round the same way again and again, and the others are just too small to change a 1.
TEST(Reduction, LongSumsKeepTheirBound) {
    for (lw_data_type type : {LW_F32, LW_F64}) {
        const double small = 0.99 * reference::format_of(type).unit_roundoff();
        for (const Desc &x : matrices(type, {128, 256, 5000, 1000 + scaled(300'000)}, 2)) {
            Trial sums(of_each_row(sum, x)), means(of_each_row(mean, x));
            for (const auto &[first, rest] : {std::pair{0.1, 0.1}, {1, small}}) {
                sums.fill(0, {rest});
                for (int64_t row = 0; row < x.dims[0]; ++row) sums[0].set(row * x.dims[1], first);
                means.fill(0, sums.values(0));
                const auto [total, error] = sum_of(rows_of(sums[0])[0], type);
                const Bounded average{total / x.dims[1], error / x.dims[1]};
                SCOPED_TRACE(to_string(sums.problem()));
                EXPECT_TRUE(within(sums.run()[1], std::vector(x.dims[0], Bounded{total, error})));
                EXPECT_TRUE(within(means.run()[1], std::vector(x.dims[0], average)));
            }
        }
    }
}

TEST(Reduction, SixteenBitTypesAccumulateInF32) {
    EXPECT_EQ(results(sum, dense(LW_BF16, {1600, 2}), {1, 2}, {1}), (Values{1600, 1600}));
    const Desc x = dense(LW_F16, {100});
    EXPECT_EQ(results(mean, x, {1}, {60'000}), Values{60'000});
    EXPECT_EQ(results(product, dense(LW_F16, {3}), {1}, {1024, 1024, 0x1p-12}), Values{256});
    EXPECT_EQ(results({LW_REDUCTION_NORM_LP_SUM, 2, 0}, x, {1}, {1000}), Values{10'000});
}

TEST(Reduction, AnF64OutputMakesTheSumF64) {
    Trial trial({sum, {dense(LW_F32, {2}), dense(LW_F64, {1})}});
    EXPECT_EQ(trial.fill(0, {1, 0x1p-40}).run().values(1), Values{1 + 0x1p-40});
}

TEST(Reduction, MinAndMaxKeepANanAndOrderTheZeros) {
    for (lw_data_type type : all_types) {
        for (const Desc &x : matrices(type, row_lengths)) {
            for (const auto &[extreme, sign] : {std::pair{max, 1.0}, {min, -1.0}}) {
                const double far = sign * inf, zero = sign * 0.0;
                const double tiny = sign * reference::format_of(type).smallest();
                check_odd_one_out(extreme, x, far, nan, nan, far);
                check_odd_one_out(extreme, x, 1, -nan, nan, 1);
                check_odd_one_out(extreme, x, -zero, zero, zero, -zero);
                check_odd_one_out(extreme, x, zero, -zero, zero, zero);
                check_odd_one_out(extreme, x, -far, -tiny, -tiny, -far);
            }
        }
    }
}

TEST(Reduction, SpecialValuesStayInTheirRow) {
    for (const Desc &x : matrices(LW_F32, row_lengths)) {
        check_odd_one_out(sum, x, 1, inf, inf, double(x.dims[1]));
        check_odd_one_out(sum, x, -inf, inf, nan, -inf);
        check_odd_one_out(mean, x, inf, nan, nan, inf);
        check_odd_one_out(product, x, 1, -0.0, -0.0, 1);
        check_odd_one_out(product, x, inf, 0, nan, inf);
        for (lw_reduction_op op : norms) {
            for (double p : {1.0, 2.0, 2.5}) {
                check_odd_one_out({op, p, 1}, x, -inf, nan, nan, inf);
                check_odd_one_out({op, p, 0}, x, 0, -inf, inf, 0);
            }
        }
    }
}

TEST(Reduction, NormsOfOrdinaryValues) {
    for (lw_data_type type : all_types) {
        for (const Desc &x : matrices(type, {3, 100})) {
            for (lw_reduction_op op : norms) {
                for (double p : {1.0, 2.0, 2.5}) {
                    Trial trial(of_each_row({op, p, 6}, x));
                    check_norms(trial.fill_inputs());
                }
            }
        }
    }
}

TEST(Reduction, RootNormsNeitherOverflowNorUnderflow) {
    for (const auto &[type, huge] : {std::pair{LW_F32, 1e30}, {LW_F64, 1e300}}) {
        const double tiny = 1 / huge, subnormal = 1000 * reference::format_of(type).smallest();
        for (const Desc &x : matrices(type, {3, 2500})) {
            for (double p : {1.5, 2.0, 3.0, 10.0}) {
                for (const auto &[op, eps] :
                     {std::pair{root_norms[0], 0.0}, {root_norms[1], 0x1p-100}}) {
                    Trial trial(of_each_row({op, p, eps}, x));
                    for (double usual : {tiny, subnormal}) {
                        trial.fill(0, {usual, -2 * usual, 0, 0.3 * usual});
                        plant_in_every_second_row(trial[0], -huge);
                        check_norms(trial);
                    }
                    check_norms(trial.fill(0, {huge, -0.7 * huge}));
                }
            }
        }
    }
}

TEST(Reduction, OnlyTheNormsReadTheirParameters) {
    EXPECT_EQ(results({LW_REDUCTION_SUM, nan, -1}, dense(LW_F32, {3}), {1}, {2}), Values{6});
}

TEST(Reduction, Refusals) {
    const Desc x = dense(LW_F32, {2, 3}), y = dense(LW_F32, {2, 1});
    for (int op : {-1, lw_reduction_op_count()}) {
        EXPECT_EQ(lw_reduction_op_info(lw_reduction_op(op)), nullptr);
        EXPECT_TRUE(refused(create({Reduction{lw_reduction_op(op)}, {x, y}}), {"op"}));
    }
    for (lw_reduction_op op : norms) {
        for (double p : {0.5, 0.0, -2.0, 1e60, inf, nan})
            EXPECT_TRUE(refused(create({Reduction{op, p, 0}, {x, y}}), {"p "})) << p;
        for (double eps : {-1.0, 1e60, inf, nan})
            EXPECT_TRUE(refused(create({Reduction{op, 2, eps}, {x, y}}), {"eps"})) << eps;
    }
    for (const Dims &dims : {Dims{}, {2}, {2, 2}, {2, 0}, {1, 2, 3}})
        EXPECT_TRUE(refused(create({sum, {x, dense(LW_F32, dims)}}), {"dst"}));
    EXPECT_TRUE(refused(create({sum, {y, x}}), {"dst"}));
    EXPECT_TRUE(refused(create({sum, {{}, y}}), {"src"}));
    EXPECT_TRUE(refused(create({sum, {x, {}}}), {"dst"}));

    std::array<float, 6> data{};
    EXPECT_TRUE(
        refused(Primitive({sum, {x, y}}).try_execute({data.data(), data.data()}), {"src", "dst"}));
}

} // namespace
} // namespace lanewise::test
