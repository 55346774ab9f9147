// The same inputs give the same bits, wherever they lie and however many threads run.
#include "support/child.h"
#include "support/each_operation.h"
#include "support/random_problem.h"
#include "support/sweep.h"
#include "support/trial.h"

#include <cfenv>

namespace lanewise::test {
namespace {

void check_thread_counts(const Problem &problem, const std::function<void(Trial &)> &fill) {
    Trial alone(problem);
    fill(alone);
    EXPECT_TRUE(alone.run(1).is_right());
    for (int threads : {2, 3, 16}) {
        Trial shared(problem, /*misalignment=*/threads);
        for (size_t slot = 0; slot < problem.input_count(); ++slot)
            if (problem.tensors[slot])
                std::ranges::copy(alone[slot].bytes(), shared[slot].bytes().begin());
        with_threads(threads, [&] { shared.run(); });
        for (size_t slot = problem.input_count(); slot < problem.tensors.size(); ++slot) {
            if (!problem.tensors[slot]) continue;
            EXPECT_TRUE(same_bits(shared.values(slot), alone.values(slot)))
                << threads << " threads, " << to_string(problem);
        }
    }
}

TEST(Reproducibility, ACancellingSumOnAnyThreads) {
    for (const Desc &x : {dense(LW_F32, {1, 1, 600'000}), dense(LW_F32, {4, 3, 50'000}, "nwc"),
                          dense(LW_F32, {400, 20, 49}, "nCw16c")}) {
        const Desc w = dense(LW_F32, {x.dims[1]});
        check_thread_counts({per_channel, {x, w, x, std::nullopt, w}}, [](Trial &trial) {
            trial.fill(0, {-1}).fill(1, {0.25}).fill(2, {1e8, 1, -1e8, 1});
        });
        const Desc bias = dense(LW_F32, {x.dims[1], 1});
        check_thread_counts({add, {x, bias, x, std::nullopt, bias}}, [](Trial &trial) {
            trial.fill(2, {1e8, 1, -1e8, 1});
        });
    }
}

TEST(Reproducibility, RandomProblemsOnAnyThreads) {
    for_seeds(36, [](Random &random) {
        const auto draw = random.one_in(3) ? slender_problem : random_problem;
        check_thread_counts(draw(random, 300'000),
                            [&](Trial &trial) { trial.fill_inputs(random); });
    });
}

/// A problem over the contiguous rows of a matrix. Only tensors that all rows share have rank 1.
using RowProblem = Problem (*)(Random &, lw_data_type, int64_t rows, int64_t length);

Problem softmax_of_rows(Random &random, lw_data_type type, int64_t rows, int64_t length) {
    const reference::Softmax softmax = any_softmax(random, 1);
    return {softmax, std::vector<std::optional<Desc>>(softmax.backward ? 3 : 2,
                                                      dense(type, {rows, length}))};
}

Problem norm_of_rows(Random &random, lw_data_type type, int64_t rows, int64_t length) {
    using reference::Norm;
    return any_norm(random, 1, [&](Norm::Role role, bool /*is_input*/) {
        if (Norm::is_parameter(role)) return dense(type, {length});
        return dense(type, {rows, Norm::is_statistic(role) ? 1 : length});
    });
}

Problem reduction_of_rows(Random &random, lw_data_type type, int64_t rows, int64_t length) {
    return {any_reduction(random, length), {dense(type, {rows, length}), dense(type, {rows, 1})}};
}

/// The rows from `first` on, as a batch of their own, must give the bits that they gave in `batch`.
void check_rows_apart(Trial &batch, int64_t first, int64_t count) {
    Problem problem = batch.problem();
    for (std::optional<Desc> &desc : problem.tensors)
        if (desc && desc->rank == 2) desc->dims[0] = count;
    Trial apart(problem);
    const auto in_batch = [&](size_t slot) {
        const Desc &desc = *problem.tensors[slot];
        Values values(reference::element_count(desc));
        for (int64_t index = desc.rank == 2 ? first * desc.dims[1] : 0; double &value : values)
            value = batch[slot].get(index++);
        return values;
    };
    for (size_t slot = 0; slot < problem.input_count(); ++slot)
        if (problem.tensors[slot]) apart.fill(slot, in_batch(slot));
    apart.run();
    for (size_t slot = problem.input_count(); slot < problem.tensors.size(); ++slot) {
        if (!problem.tensors[slot] || problem.tensors[slot]->rank != 2) continue;
        EXPECT_TRUE(same_bits(apart.values(slot), in_batch(slot)))
            << "tensor " << slot << ", " << count << " rows from " << first << " of "
            << to_string(batch.problem());
    }
}

void check_rows(RowProblem problem_of, int64_t length, Random &random) {
    const int64_t most_rows = std::max<int64_t>(random.pick({2000, 12'000, 40'000}) / length, 3);
    const int64_t rows = random.between(most_rows / 2 + 1, most_rows);
    // A 16-bit result would hide most changes in the order of a sum.
    const lw_data_type type =
        random.pick({LW_F32, LW_F32, LW_F32, LW_F64, LW_F64, LW_BF16, LW_F16});
    Problem problem = problem_of(random, type, rows, length);
    if (std::optional<Desc> &output = problem.tensors[problem.input_count()];
        output && random.one_in(4))
        output = dense(type, dims_of(*output), "ba");
    Trial batch(problem, random.between(0, 15));
    batch
        .fill_inputs(random,
                     length < 40 && random.one_in(4) ? &Random::eventful : &Random::ordinary)
        .run();

    for (const int64_t row : {int64_t{0}, rows - 1, random.between(0, rows - 1)})
        check_rows_apart(batch, row, 1);
    const int64_t count = random.between(2, std::min<int64_t>(rows, 70));
    check_rows_apart(batch, random.between(0, rows - count), count);
}

TEST(Reproducibility, ARowIsTheSameAloneAndInAnyBatch) {
    Dims lengths{127, 128, 129, 511, 512, 513, 768, 1000, 4099, 20'011};
    for (int64_t length = 1; length <= 70; ++length) lengths.push_back(length);
    for_seeds(2, [&](Random &random) {
        for (const int64_t length : scaled_sample(lengths, random))
            for (const RowProblem problem_of : {softmax_of_rows, norm_of_rows, reduction_of_rows})
                check_rows(problem_of, length, random);
    });
}

// Alone, so long a row is shared between threads.
TEST(Reproducibility, AVeryLongRowIsTheSameAloneAndInABatch) {
    if (scaled(100) < 50) GTEST_SKIP() << "Too slow for a low effort";
    for_seeds(1, [](Random &random) {
        for (const RowProblem problem_of : {softmax_of_rows, norm_of_rows, reduction_of_rows})
            with_threads(3,
                         [&] { check_rows(problem_of, random.between(262'145, 280'000), random); });
    });
}

TEST(Reproducibility, AKernelDoesNotKeepItsCreatorsRoundingMode) {
    const auto create_then_run = [](int mode) {
        const Desc x = dense(LW_F32, {500});
        for (const Eltwise &eltwise : all_operations()) {
            std::fesetround(mode);
            const Primitive first({eltwise, {x, x}});
            EXPECT_EQ(std::fegetround(), mode);
            std::fesetround(FE_TONEAREST);
            Trial later({eltwise, {x, x}});
            EXPECT_TRUE(later.fill_inputs(Random(), &Random::eventful).run().is_right());
        }
    };
    for (int mode : {FE_UPWARD, FE_TOWARDZERO}) EXPECT_IN_CHILD("", create_then_run(mode));
}

/// Each element of `whole` must give the same result alone, and within any window or stride.
void check_windows(const Pass &pass, lw_data_type type) {
    const auto problem = [&](const Desc &x) { return pass.problem(x, x); };
    constexpr int64_t total = 333;
    Trial whole(problem(dense(type, {total})));
    const Values expected =
        whole.fill_inputs(Random(), &Random::eventful).run().values(whole.problem().input_count());

    for (const auto &[length, stride] : {std::pair(1, 1), {7, 1}, {45, 1}, {150, 1}, {37, 3}}) {
        const Primitive window(problem(strided(type, {length}, {stride})));
        Tensor output(whole[0].desc());
        Pointers origins = whole.pointers();
        origins.back() = output.data();
        // The last window overlaps the one before it.
        for (int64_t start = 0, span = length * stride; start < total; start += span) {
            for (int phase = 0; phase < stride; ++phase) {
                Pointers pointers = origins;
                for (void *&pointer : pointers)
                    pointer = static_cast<char *>(pointer) +
                              (std::min(start, total - span) + phase) * lw_data_type_size(type);
                window.execute(pointers);
            }
        }
        Values actual(total);
        for (int64_t index = 0; index < total; ++index) actual[index] = output.get(index);
        EXPECT_TRUE(same_bits(actual, expected, whole.values(0)))
            << "windows of " << length << ", " << to_string(whole.problem());
    }
}

/// In order, like values lie together and most vectors keep to the fast path. Shuffled, nearly
/// every vector holds a value that leaves it.
void check_shuffle(const Pass &pass, lw_data_type type, int64_t count) {
    Patterns inputs = sweep(pass.eltwise, type, scaled(count));
    const Desc x = dense(type, {int64_t(inputs.size())});
    Trial trial(pass.problem(x, x));
    const size_t output = trial.problem().input_count();
    if (pass.direction != Direction::forward) trial.fill(1, {-1.3});
    Values in_order = trial.fill_bits(0, inputs).run().values(output);

    Random random;
    for (int64_t k = 1; k < std::ssize(inputs); ++k) {
        const int64_t other = random.between(0, k);
        std::swap(inputs[k], inputs[other]);
        std::swap(in_order[k], in_order[other]);
    }
    const Values shuffled = trial.fill_bits(0, inputs).run().values(output);
    EXPECT_TRUE(same_bits(shuffled, in_order, trial.values(0))) << to_string(trial.problem());
}

class AnElement : public EachOperation {};

TEST_P(AnElement, IgnoresItsPosition) {
    for (lw_data_type type :
         scaled_sample<lw_data_type>({all_types.begin(), all_types.end()}, Random(GetParam())))
        for (const Pass &pass : usual_passes(type)) check_windows(pass, type);
}

TEST_P(AnElement, IgnoresItsNeighbours) {
    for (lw_data_type type : all_types) {
        for (const Pass &pass : usual_passes(type)) check_shuffle(pass, type, 8000);
        for (const Pass &pass : awkward_passes(type)) check_shuffle(pass, type, 1500);
    }
}

INSTANTIATE_FOR_OPERATIONS(AnElement, listed_operations());

} // namespace
} // namespace lanewise::test
