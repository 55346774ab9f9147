// The first primitive of a kind. No cache may have seen it, so each sample is a new process.
#pragma once

#include "cli/command_line.hpp"
#include "perf/sampling.hpp"

namespace benchdnn {

// Runs this program on `test` with --measure=first-here, for oneDNN if `peer`.
TimedCalls first_creation(const Case &test, bool peer);

// The other end: prints the seconds that creation takes in this process.
void print_first_creation(const Problem &problem, bool peer);

} // namespace benchdnn
