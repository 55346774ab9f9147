#include "cli/run_options.hpp"

#include <array>

namespace benchdnn {
namespace {

void set_mode(RunOptions &run, std::string_view value) {
    const Words modes = {"C", "P", "CP", "A", "L"};
    const std::string &mode = modes[parse_choice(value, modes)];
    run.check = mode.starts_with('C');
    run.time = mode.ends_with('P');
    run.accuracy = mode == "A";
}

void set_inputs(RunOptions &run, std::string_view value) {
    run.all_inputs = parse_choice(value, {"sample", "all"}) == 1;
}

void set_peer(RunOptions &run, std::string_view value) {
    run.peer = parse_choice(value, {"none", "onednn"}) == 1;
}

void set_measure(RunOptions &run, std::string_view value) {
    run.measure = Measure(parse_choice(value, {"execute", "create", "first", "first-here"}));
}

void set_values(RunOptions &run, std::string_view value) {
    run.values = Distribution(parse_choice(value, {"uniform", "normal"}));
}

void set_threads(RunOptions &run, std::string_view value) {
    run.threads.clear();
    for (const std::string &count : split(value, ','))
        run.threads.push_back(static_cast<int>(parse_integer(count, 1, 1024)));
}

void set_misalign(RunOptions &run, std::string_view value) {
    run.misalign = static_cast<int>(parse_integer(value, 0, 63));
}

void set_max_ms(RunOptions &run, std::string_view value) {
    const double milliseconds = parse_real(value);
    if (!(milliseconds > 0)) throw UsageError("the time must be positive");
    run.max_seconds = milliseconds / 1000;
}

constexpr auto options = std::to_array<RunOption>({
    {"mode", "C", "C checks, P times, CP does both, A finds the worst error, L lists", set_mode},
    {"inputs", "sample", "for --mode=A; all: every f32, and ten times as many f64", set_inputs},
    {"peer", "none", "onednn: time oneDNN too", set_peer},
    {"measure", "execute", "or create (a new shape), or first (of its kind)", set_measure},
    {"values", "uniform", "to time on: uniform on [-4, 4], or normal, deviation 10", set_values},
    {"threads", "1", "a list, such as 1,2, is compared in one table", set_threads},
    {"misalign", "0", "elements between a cache line's start and each tensor's", set_misalign},
    {"max-ms-per-prb", "300", "the time spent timing one case", set_max_ms},
});

} // namespace

std::span<const RunOption> run_options() { return options; }

} // namespace benchdnn
