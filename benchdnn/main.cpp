#include "cli/command_line.hpp"
#include "cli/help.hpp"
#include "perf/first_creation.hpp"
#include "run/runner.hpp"

#include <algorithm>
#include <cstdio>

namespace {

enum ExitStatus { success, failure, usage_error };

ExitStatus run(const benchdnn::Words &arguments) {
    using namespace benchdnn;
    if (arguments.empty() || std::ranges::count(arguments, "--help") > 0) {
        std::fputs(help_text().c_str(), stdout);
        return success;
    }
    const std::vector<Case> cases = parse_command_line(arguments);
    if (cases.empty())
        throw UsageError("no case to run: give a problem, or a --match that one meets");
    if (cases[0].run.measure == Measure::first_here) {
        if (cases.size() > 1 || !cases[0].problem)
            throw UsageError("--measure=first-here takes one case that Lanewise supports");
        print_first_creation(*cases[0].problem, cases[0].run.peer);
        return success;
    }
    return run_cases(cases) ? success : failure;
}

} // namespace

int main(int argc, char **argv) try {
    return run({argv + 1, argv + argc});
} catch (const std::exception &error) {
    std::fprintf(stderr, "benchdnn: %s\n", error.what());
    return dynamic_cast<const benchdnn::UsageError *>(&error) ? usage_error : failure;
}
