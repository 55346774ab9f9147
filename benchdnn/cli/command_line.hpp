#pragma once

#include "cli/run_options.hpp"
#include "drivers/problem.hpp"

#include <optional>

namespace benchdnn {

struct Case {
    Words repro;                    // The arguments that give this problem alone.
    std::string name;               // May be empty.
    std::optional<Problem> problem; // Absent if the case is skipped.
    std::string skip_reason;
    RunOptions run;
};

// Reads the arguments and every batch file that they name, so that a mistake shows before a long
// run begins. Throws UsageError, with the file and line.
std::vector<Case> parse_command_line(const Words &arguments);

} // namespace benchdnn
