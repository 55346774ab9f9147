// Softmax, log-softmax and their gradients give the results that are worked out here.
#include "checks/creation.h"
#include "checks/exact.h"
#include "checks/finite_differences.h"

#include <sys/mman.h>
#include <unistd.h>

namespace lanewise::test {
namespace {

using reference::Softmax;

constexpr std::array kinds{LW_SOFTMAX, LW_LOG_SOFTMAX};
const Dims row_lengths{1, 2, 3, 10, 17, 33, 129, 1000, 4099};

Values results(const Softmax &softmax, const Values &row, lw_data_type type = LW_F32) {
    const Desc x = dense(type, {std::ssize(row)});
    return Trial({softmax, {x, x}}).fill(0, row).run().values(1);
}

/// Along the last axis.
std::vector<Bounded> exact_results(const Softmax &softmax, const Tensor &src) {
    const bool is_log = softmax.kind == LW_LOG_SOFTMAX, is_f64 = src.type() == LW_F64;
    const reference::Format compute = reference::format_of(is_f64 ? LW_F64 : LW_F32);
    const Exact flushed = is_f64 ? 0x1p-1012 : 0x1p-118;
    std::vector<Bounded> expected;
    for (const Row &row : rows_of(src)) {
        const Exact max = std::ranges::max(row), ulps = 8 + std::log2(double(row.size()));
        const Exact sum = sum_of(row, src.type(), [&](Exact x) { return std::exp(x - max); }).value;
        const bool is_masked = std::ranges::count(row, -inf) == std::ssize(row);
        for (Exact x : row) {
            const Exact y = is_log ? x - max - std::log(sum) : std::exp(x - max) / sum;
            if (is_masked ? softmax.zero_masked_rows : x == -inf && !std::isnan(sum))
                expected.push_back({is_log ? -inf : 0});
            else if (is_log)
                expected.push_back({y, ulps * compute.ulp(std::max(Exact(1), -y))});
            else
                expected.push_back({y, y < flushed ? flushed : (ulps + max - x) * compute.ulp(y)});
        }
    }
    return expected;
}

/// Runs on matrices of ordinary values that `change` has been applied to.
void check_matrices(lw_data_type type, const std::function<void(Tensor &)> &change,
                    bool zero_masked_rows = false) {
    for (const Desc &x : matrices(type, row_lengths)) {
        for (lw_softmax_kind kind : kinds) {
            const Softmax softmax{.kind = kind, .axis = 1, .zero_masked_rows = zero_masked_rows};
            Trial trial({softmax, {x, x}});
            change(trial.fill_inputs()[0]);
            EXPECT_TRUE(within(trial.run()[1], exact_results(softmax, trial[0])))
                << to_string(trial.problem());
        }
    }
}

/// Masks all of the first row, and one element fewer of each next one, from its start.
void mask_triangle(Tensor &matrix) {
    const int64_t rows = matrix.desc().dims[0], length = matrix.desc().dims[1];
    for (int64_t row = 0; row < rows; ++row)
        for (int64_t column = 0; column < length - row % (length + 1); ++column)
            matrix.set(row * length + column, -inf);
}

TEST(Softmax, LargeInputsDoNotUnderflow) {
    EXPECT_TRUE(close_to(results({LW_SOFTMAX, 0}, {-1000, -1001}), {0.7310586, 0.2689414}));
    EXPECT_TRUE(close_to(results({LW_LOG_SOFTMAX, 0}, {-1000, -1001}), {-0.3132617, -1.3132617}));
}

TEST(Softmax, AMaskedElementHasNoShare) {
    for (lw_data_type type : all_types) {
        EXPECT_TRUE(same_bits(results({LW_SOFTMAX, 0}, {0, -inf}, type), {1, 0}));
        EXPECT_EQ(results({LW_LOG_SOFTMAX, 0}, {0, -inf}, type), (Values{0, -inf}));
    }
}

TEST(Softmax, InputsAtBothEndsOfTheRange) {
    for (lw_data_type type : all_types) {
        const double largest = reference::format_of(type).largest();
        EXPECT_TRUE(close_to(results({LW_SOFTMAX, 0}, {largest, -largest, largest, 0}, type),
                             {0.5, 0, 0.5, 0}));
        EXPECT_TRUE(close_to(results({LW_SOFTMAX, 0}, {-largest, -largest}, type), {0.5, 0.5}));
    }
}

TEST(Softmax, RankZeroIsOneRow) {
    for (lw_data_type type : all_types) {
        const Desc x = dense(type, {});
        for (int axis : {0, -1}) {
            for (const auto &[kind, y] : {std::pair{LW_SOFTMAX, 1.0}, {LW_LOG_SOFTMAX, 0.0}}) {
                Trial forward({Softmax{kind, axis}, {x, x}});
                Trial backward({backward_of(Softmax{kind, axis}), {x, x, x}});
                EXPECT_EQ(forward.fill(0, {-7.5}).run().values(1), Values{y});
                EXPECT_EQ(backward.fill(0, {y}).fill(1, {3}).run().values(2), Values{0});
            }
        }
    }
}

TEST(Softmax, ShortRowsThatEndAtAnUnmappedPage) {
    constexpr int64_t count = 4096 * 3;
    const size_t page = getpagesize(), room = (count * sizeof(float) + page - 1) / page * page;
    void *pages =
        mmap(nullptr, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ASSERT_NE(pages, MAP_FAILED);
    float *end = static_cast<float *>(pages) + room / sizeof(float), *data = end - count;
    ASSERT_EQ(mprotect(end, page, PROT_NONE), 0);
    const Desc x = dense(LW_F32, {4096, 3});
    Primitive({Softmax{LW_SOFTMAX, 1}, {x, x}}).execute({data, data});
    EXPECT_TRUE(close_to(Values(data, end), Values(count, 1.0 / 3)));
    munmap(pages, room + page);
}

TEST(Softmax, RowsThatSpanTheRangeOfExp) {
    for (lw_data_type type : all_types) {
        const double spread = type == LW_F64 ? 100 : 15;
        check_matrices(type, [&](Tensor &x) {
            x.fill([&](int64_t index) { return 1000 + spread * x.get(index); });
        });
    }
}

TEST(Softmax, NanOrInfinitySpoilsItsOwnRowAlone) {
    for (lw_data_type type : {LW_F32, LW_F64, LW_BF16})
        for (double special : {nan, inf})
            check_matrices(type, [&](Tensor &x) { plant_in_every_second_row(x, special); });
}

TEST(Softmax, AFullyMaskedRowIsNanOrOnRequestZero) {
    for (lw_data_type type : {LW_F32, LW_F64, LW_F16})
        for (bool zero_masked_rows : {false, true})
            check_matrices(type, mask_triangle, zero_masked_rows);
}

TEST(Softmax, ZeroingMaskedRowsHidesNoNan) {
    for (double special : {nan, inf}) {
        const auto mask_all_but_special = [&](Tensor &x) {
            x.fill([](int64_t) { return -inf; });
            plant_in_every_second_row(x, special);
        };
        check_matrices(LW_F32, mask_all_but_special, /*zero_masked_rows=*/true);
    }
}

// The maximum is beyond the reach of exp from everything before it.
TEST(Softmax, AVeryLongRowWithALateMaximum) {
    const Desc x = dense(LW_F32, {1000 + scaled(300'000)});
    for (lw_softmax_kind kind : kinds) {
        for (double last : {0.2, 200.0}) {
            Trial trial({Softmax{kind, 0}, {x, x}});
            trial.fill(0, {0.1})[0].set(x.dims[0] - 1, last);
            EXPECT_TRUE(within(trial.run()[1], exact_results({kind, 0}, trial[0])));
        }
    }
}

TEST(Softmax, EachAxisAlsoCountedFromTheEnd) {
    const Desc x = dense(LW_F32, {2, 4, 5});
    for (int axis = -3; axis < 3; ++axis)
        EXPECT_TRUE(
            close_to(Trial({Softmax{LW_SOFTMAX, axis}, {x, x}}).fill(0, {9}).run().values(1),
                     Values(40, 1.0 / x.dims[(axis + 3) % 3])));
}

TEST(Softmax, GradientsMatchFiniteDifferences) {
    for (const auto &[dims, axis] :
         {std::pair<Dims, int>{{1, 16}, 1}, {{2, 16}, 1}, {{2, 16}, 0}, {{2, 5, 3}, 1}}) {
        const Desc x = dense(LW_F64, dims);
        for (lw_softmax_kind kind : kinds) {
            Trial forward({Softmax{kind, axis}, {x, x}}),
                backward({backward_of(Softmax{kind, axis}), {x, x, x}});
            backward.fill_inputs(Random(1)).fill(0, forward.fill_inputs().run().values(1)).run();
            check_finite_differences(forward, 0, backward.values(1), backward.values(2));
        }
    }
}

TEST(Softmax, GradientsOfMaskedElements) {
    const Desc x = dense(LW_F32, {2, 3});
    const auto gradient = [&](lw_softmax_kind kind, const Values &y) {
        Trial trial({Softmax{kind, 1, /*backward=*/true, /*zero_masked_rows=*/true}, {x, x, x}});
        return trial.fill(0, y).fill(1, {1, 2, 5}).run().values(2);
    };
    EXPECT_EQ(gradient(LW_SOFTMAX, {0.25, 0, 0.75, 0, 0, 0}), (Values{-0.75, 0, 0.75, 0, 0, 0}));
    EXPECT_TRUE(
        close_to(gradient(LW_LOG_SOFTMAX, {0, -inf, -inf, -inf, -inf, -inf}), {-7, 2, 5, 1, 2, 5}));
}

TEST(Softmax, InPlace) {
    for (const Desc &x : matrices(LW_F32, row_lengths)) {
        for (lw_softmax_kind kind : kinds) {
            Trial forward({Softmax{kind, 1}, {x, x}}),
                backward({backward_of(Softmax{kind, 1}), {x, x, x}});
            const Values y = forward.fill_inputs().run().values(1);
            EXPECT_TRUE(same_bits(forward.run_in_place(0).values(1), y));
            const Values dx = backward.fill_inputs().fill(0, y).run().values(2);
            for (size_t input : {0, 1})
                EXPECT_TRUE(same_bits(backward.run_in_place(input).values(2), dx));
        }
    }
}

TEST(Softmax, EmptyTensorsNeedNoMemory) {
    const Desc x = dense(LW_F32, {0, 3});
    for (const Softmax &softmax : {Softmax{LW_SOFTMAX, 0}, {LW_LOG_SOFTMAX, 1}}) {
        EXPECT_EQ(Primitive({softmax, {x, x}}).try_execute(Pointers(2)), LW_SUCCESS);
        EXPECT_EQ(Primitive({backward_of(softmax), {x, x, x}}).try_execute(Pointers(3)),
                  LW_SUCCESS);
    }
}

TEST(Softmax, Refusals) {
    const Desc x = dense(LW_F32, {2, 3}), other = dense(LW_F32, {2, 1}), scalar = dense(LW_F32, {});
    for (const Softmax &softmax :
         {Softmax{LW_SOFTMAX, 2}, {LW_SOFTMAX, -3}, {LW_SOFTMAX, INT32_MIN}}) {
        EXPECT_TRUE(refused(create({softmax, {x, x}}), {"axis"}));
        EXPECT_TRUE(refused(create({backward_of(softmax), {x, x, x}}), {"axis"}));
    }
    EXPECT_TRUE(refused(create({Softmax{LW_SOFTMAX, 1}, {scalar, scalar}}), {"axis"}));
    EXPECT_TRUE(refused(create({Softmax{lw_softmax_kind(2), 1}, {x, x}}), {"kind"}));
    EXPECT_TRUE(
        refused(create({backward_of(Softmax{lw_softmax_kind(-1), 1}), {x, x, x}}), {"kind"}));

    const Softmax softmax{LW_SOFTMAX, 1};
    for (const std::optional<Desc> &bad : {std::optional(other), {}}) {
        EXPECT_TRUE(refused(create({softmax, {bad, x}}), {"src"}));
        EXPECT_TRUE(refused(create({softmax, {x, bad}}), {"dst"}));
        EXPECT_TRUE(refused(create({backward_of(softmax), {bad, x, x}}), {"dst"}));
        EXPECT_TRUE(refused(create({backward_of(softmax), {x, bad, x}}), {"diff_dst"}));
        EXPECT_TRUE(refused(create({backward_of(softmax), {x, x, bad}}), {"diff_src"}));
    }
}

} // namespace
} // namespace lanewise::test
