#pragma once

#include "accuracy/tally.hpp"
#include "cli/command_line.hpp"
#include "reference/functions.hpp"

namespace benchdnn {

struct Accuracy {
    std::string function;
    lanewise::reference::Direction direction;
    lw_data_type type;
    double bound; // In ULP.
    Tally tally;
};

// Throws Skip unless the problem is element-wise and of one type. Its shape and layouts are
// ignored.
Accuracy measure_accuracy(const Problem &problem, const RunOptions &run);

} // namespace benchdnn
