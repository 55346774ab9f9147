#pragma once

#include "accuracy/tally.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace benchdnn {

// The sum of `task(0)` to `task(count - 1)`, which is the same at any thread count.
template <class Task>
Tally sum_in_parallel(size_t count, Task task) {
    return tbb::parallel_deterministic_reduce(
        tbb::blocked_range<size_t>(0, count), Tally{},
        [&](const tbb::blocked_range<size_t> &one, Tally tally) {
            return tally += task(one.begin());
        },
        [](Tally first, const Tally &second) { return first += second; });
}

} // namespace benchdnn
