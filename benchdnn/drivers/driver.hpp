#pragma once

#include "cli/options.hpp"
#include "drivers/problem.hpp"

namespace benchdnn {

struct Driver {
    std::string_view name;
    std::string_view example; // Options and a problem, for --help.
    std::vector<Option> options;
    // Throws Skip, or UsageError if the shapes are not a problem of this driver.
    Problem (*make_problem)(Settings &settings, const std::vector<Dims> &shapes);
};

const std::vector<Driver> &drivers();

} // namespace benchdnn
