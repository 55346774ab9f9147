#include "perf/first_creation.hpp"

#include "libraries/lanewise.hpp"
#include "libraries/onednn.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <filesystem>

namespace benchdnn {
namespace {

std::string shell_quoted(const std::string &word) {
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

double seconds_printed_by(const std::string &command) {
    const Handle<FILE, pclose> output(popen(command.c_str(), "r"));
    double seconds = 0;
    if (output && std::fscanf(output.get(), "%lf", &seconds) == 1) return seconds;
    throw std::runtime_error("no time came from " + command);
}

} // namespace

TimedCalls first_creation(const Case &test, bool peer) {
    std::string command = fmt::format("{} --measure=first-here --peer={}",
                                      shell_quoted(std::filesystem::read_symlink("/proc/self/exe")),
                                      peer ? "onednn" : "none");
    for (const std::string &word : test.repro) command += fmt::format(" {}", shell_quoted(word));
    return one_by_one([command] { return seconds_printed_by(command); });
}

void print_first_creation(const Problem &problem, bool peer) {
    // A primitive of another kind pays for what a library does once: paging in, detecting the CPU.
    const char *other_direction = problem.operation->backward() ? "--dir=FWD_D" : "--dir=BWD_D";
    const Problem warm_up =
        *parse_command_line({"--eltwise", "--alg=exp", other_direction, "64"})[0].problem;

    const std::string impl = create_lanewise(warm_up, 1)->impl;
    const CreatePrimitive create = peer ? prepare_onednn(impl) : create_lanewise;
    if (!create) throw UsageError("--measure=first-here has no peer to time");
    create(warm_up, 1);
    fmt::print("{}\n", create(problem, 1)->creation_seconds);
}

} // namespace benchdnn
