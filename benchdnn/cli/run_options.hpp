// How to run a case, whatever its driver. These options are sticky too, but survive --reset.
#pragma once

#include "cli/text.hpp"

#include <span>

namespace benchdnn {

enum class Measure {
    execute,
    create,     // A primitive for a new shape, whose kernel is known.
    first,      // The first primitive of its kind, in new processes.
    first_here, // One sample of that, which is what each of those processes is asked for.
};

enum class Distribution { uniform, normal };

struct RunOptions {
    bool check = true;
    bool time = false;
    bool accuracy = false;
    bool all_inputs = false; // For the accuracy: not just a sample.
    bool peer = false;
    Measure measure = Measure::execute;
    Distribution values = Distribution::uniform;
    std::vector<int> threads = {1};
    int misalign = 0; // Elements.
    double max_seconds = 0.3;

    bool operator==(const RunOptions &) const = default;
};

struct RunOption {
    std::string_view name;
    std::string_view defaults;
    std::string_view help;
    void (*set)(RunOptions &, std::string_view value);
};

std::span<const RunOption> run_options();

} // namespace benchdnn
