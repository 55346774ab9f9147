#include "runtime/threads.h"

#include "runtime/settings.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace lanewise::runtime {
namespace {

using Clock = std::chrono::steady_clock;

/// Idle workers spin for about this long, and then sleep.
constexpr std::chrono::microseconds spin_time{100};
/// Waking one costs the caller a system call, which only this much work makes negligible.
constexpr double worth_waking_nanoseconds = 100'000;
/// Long work is claimed in blocks of about this length, so that a slow thread holds up no other.
constexpr double block_nanoseconds = 100'000;

/// When this thread last finished work that was large enough to share.
thread_local Clock::time_point last_finish;

int thread_count(const Tasks &tasks, int max_threads) {
    // In a burst of calls, waking the workers once pays for all the calls that follow.
    if (tasks.nanoseconds < worth_waking_nanoseconds && Clock::now() - last_finish > spin_time)
        return 1;
    using tbb::global_control;
    double threads =
        std::min({double(tasks.count), 2 * tasks.nanoseconds / least_parallel_nanoseconds,
                  double(tbb::this_task_arena::max_concurrency()),
                  double(global_control::active_value(global_control::max_allowed_parallelism))});
    for (int cap : {max_threads, settings().max_threads})
        if (cap > 0) threads = std::min(threads, double(cap));
    return int(threads);
}

void share(const Tasks &tasks, int threads) {
    const int64_t rounds = int64_t(tasks.nanoseconds / block_nanoseconds / threads) + 1;
    const int64_t blocks = std::min(rounds * threads, tasks.count);
    const int64_t size = tasks.count / blocks, longer = tasks.count % blocks;
    const auto start = [=](int64_t block) { return block * size + std::min(block, longer); };

    // Each thread starts on a block of its own, which is then still in its cache at the next call.
    std::atomic<int64_t> next_block = threads;
    const auto work = [&](int thread) {
        for (int64_t block = thread; block < blocks;) {
            tasks.run(tasks.context, start(block), start(block + 1));
            block = blocks > threads ? next_block++ : blocks;
        }
    };
    // Isolated, so that cancelling the host's tasks cannot silently skip some of these.
    tbb::task_group_context context(tbb::task_group_context::isolated,
                                    tbb::task_group_context::fp_settings);
    tbb::parallel_for(0, threads, work, tbb::static_partitioner(), context);
}

} // namespace

void run_in_parallel(const Tasks &tasks, int max_threads) {
    if (max_threads == 1 || settings().max_threads == 1)
        return tasks.run(tasks.context, 0, tasks.count);
    if (const int threads = thread_count(tasks, max_threads); threads > 1)
        share(tasks, threads);
    else
        tasks.run(tasks.context, 0, tasks.count);
    last_finish = Clock::now();
}

} // namespace lanewise::runtime
