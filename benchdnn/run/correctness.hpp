#pragma once

#include "cli/run_options.hpp"
#include "drivers/problem.hpp"

namespace benchdnn {

// Runs Lanewise at each thread count, and holds its outputs to the reference.
Findings check_correctness(const Problem &problem, const RunOptions &run);

} // namespace benchdnn
