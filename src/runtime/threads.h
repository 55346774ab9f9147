#pragma once

#include <cstdint>

namespace lanewise::runtime {

/// Work that is made of independent, numbered tasks.
struct Tasks {
    int64_t count;
    double nanoseconds; ///< A rough estimate for all of them on one thread.
    void (*run)(const void *context, int64_t first, int64_t last);
    const void *context;
};

/// Below this, work is done before a second thread could start on it.
inline constexpr double least_parallel_nanoseconds = 8'000;

/// Runs the tasks in the caller's oneTBB arena, on as many threads as will pay, and at most on
/// `max_threads` unless that is 0. The workers take the caller's floating-point settings.
void run_in_parallel(const Tasks &tasks, int max_threads);

} // namespace lanewise::runtime
