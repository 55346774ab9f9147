// The library uses the threads that it is allowed, and may be used from many.
#include "support/child.h"
#include "support/random_problem.h"
#include "support/trial.h"

#include <filesystem>
#include <pthread.h>
#include <thread>
#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace lanewise::test {
namespace {

constexpr int64_t worth_sharing = 1 << 22;

/// oneTBB starts its workers when work is first shared, so a fresh process shows whether it was.
bool starts_workers(int64_t elements, int arena, int max_threads, const char *num_threads) {
    setenv("LANEWISE_NUM_THREADS", num_threads, 1);
    const auto threads = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    };
    const auto before = threads();
    const Desc x = dense(LW_F32, {elements});
    Trial trial({relu, {x, x}});
    with_threads(arena, [&] { trial.run(max_threads); });
    return threads() > before;
}

TEST(Threading, LargeWorkIsSharedAndSmallWorkIsNot) {
    EXPECT_IN_CHILD("", EXPECT_TRUE(starts_workers(worth_sharing, 4, 0, "")));
    EXPECT_IN_CHILD("", EXPECT_TRUE(starts_workers(worth_sharing, 4, 2, "2")));
    EXPECT_IN_CHILD("", EXPECT_FALSE(starts_workers(64, 4, 0, "")));
}

TEST(Threading, EachLimitHolds) {
    EXPECT_IN_CHILD("", EXPECT_FALSE(starts_workers(worth_sharing, 1, 4, "4")));
    EXPECT_IN_CHILD("", EXPECT_FALSE(starts_workers(worth_sharing, 4, 1, "4")));
    EXPECT_IN_CHILD("", EXPECT_FALSE(starts_workers(worth_sharing, 4, 4, "1")));
}

void on_four_threads(const std::function<void(int)> &work) {
    std::array<std::jthread, 4> threads;
    for (int number = 0; std::jthread & thread : threads) thread = std::jthread(work, number++);
}

void check_on_four_threads_at_once(const Problem &problem) {
    const size_t last = problem.tensors.size() - 1;
    const Primitive shared(problem);
    on_four_threads([&](int number) {
        Trial own(problem);
        const Values expected = own.fill_inputs(Random(number)).run().values(last);
        for (int64_t round = scaled(50); round > 0; --round) {
            shared.execute(own.fill(last, {nan}).pointers());
            EXPECT_TRUE(same_bits(own.values(last), expected));
        }
        EXPECT_TRUE(own.is_right());
    });
}

// These need scratch memory, which the calls must not share.
TEST(Threading, OnePrimitiveRunsOnManyThreadsAtOnce) {
    using namespace reference;
    const Desc x = dense(LW_F32, {4, 19, 1500}, "nwc"), w = dense(LW_F32, {19});
    check_on_four_threads_at_once({per_channel, {x, w, x, x, w}});

    const Desc y = dense(LW_BF16, {150, 19}), sums = dense(LW_F32, {1, 19});
    check_on_four_threads_at_once({Reduction{LW_REDUCTION_NORM_LP_SUM}, {y, sums}});
    check_on_four_threads_at_once({Softmax{LW_SOFTMAX, 0}, {y, y}});
    check_on_four_threads_at_once(
        {Norm{.kind = LW_LAYER_NORM, .axis = 1, .backward = true}, {y, {}, {}, w, y, y, w, w}});
}

// Planning recurses, and a task keeps its stash and its accumulators on the stack.
TEST(Threading, AThreadNeedsLittleStack) {
    const auto work = [](void *) -> void * {
        for_seeds(100, [](Random &random) {
            EXPECT_TRUE(Trial(slender_problem(random, 30'000)).fill_inputs().run().is_right());
        });
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::max<size_t>(100 << 10, PTHREAD_STACK_MIN));
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, work, nullptr), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

TEST(Threading, ThreadsRaceToCreateTheSameKernels) {
    const auto create_and_run = [](int) {
        Random random(first_seed());
        for (int64_t left = scaled(200); left > 0; --left)
            EXPECT_TRUE(Trial(random_problem(random, 100)).fill_inputs().run().is_right());
    };
    EXPECT_IN_CHILD("", on_four_threads(create_and_run));
}

#if defined(__x86_64__)
TEST(Threading, WorkersTakeTheCallersFlushToZeroAndLeaveMxcsrAlone) {
    const Desc x = dense(LW_F32, {worth_sharing});
    Trial trial({Eltwise{LW_ELTWISE_LEAKY_RELU, 0.5}, {x, x}});
    trial.fill_bits(0, {0x80800000}); // The least normal number, negated.
    const std::span results(static_cast<const uint32_t *>(trial[1].data()), worth_sharing);

    with_threads(4, [&] {
        const unsigned usual = _mm_getcsr() & ~_MM_EXCEPT_MASK;
        // Several rounds, since the caller may finish one before a worker wakes.
        for (int64_t round = 0; round < 2 * scaled(10); ++round) {
            const bool flushes = round % 2 == 0;
            const unsigned control = flushes ? usual | _MM_FLUSH_ZERO_ON | _MM_ROUND_UP : usual;
            _mm_setcsr(control);
            trial.primitive().execute(trial.pointers());
            const unsigned after = _mm_getcsr();
            _mm_setcsr(usual);
            EXPECT_EQ(after & ~_MM_EXCEPT_MASK, control);
            EXPECT_EQ(std::count(results.data(), results.data() + worth_sharing,
                                 flushes ? 0x80000000 : 0x80400000),
                      worth_sharing);
        }
    });
}
#endif

} // namespace
} // namespace lanewise::test
