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
    for_seeds(24, [](Random &random) {
        check_thread_counts(random_problem(random, 300'000),
                            [&](Trial &trial) { trial.fill_inputs(random); });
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
