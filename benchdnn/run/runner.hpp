#pragma once

#include "cli/command_line.hpp"

namespace benchdnn {

// Prints the result lines, the tables and the summary. Returns whether nothing failed.
bool run_cases(const std::vector<Case> &cases);

} // namespace benchdnn
