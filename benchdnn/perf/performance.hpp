#pragma once

#include "cli/command_line.hpp"
#include "perf/sampling.hpp"

namespace benchdnn {

// One case at one thread count.
struct Measurement {
    int threads = 1;
    std::string impl;
    std::optional<Timing> lanewise;
    std::optional<Timing> peer; // Absent if it was not asked for, or has no such primitive.
    bool peer_is_reference = false;
    std::optional<Timing> roof;
};

// Times all contenders at all of the case's thread counts, in turns and on the same buffers.
std::vector<Measurement> measure_performance(const Case &test);

} // namespace benchdnn
