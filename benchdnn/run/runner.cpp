#include "run/runner.hpp"

#include "accuracy/report.hpp"
#include "libraries/lanewise.hpp"
#include "perf/performance.hpp"
#include "perf/report.hpp"
#include "run/correctness.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdio>

namespace benchdnn {
namespace {

enum Status { passed, skipped, invalid_arguments, failed, listed, status_count };

constexpr std::array status_names = {"PASSED", "SKIPPED", "INVALID_ARGUMENTS", "FAILED", "LISTED"};

struct Outcome {
    Status status;
    std::string note = {};
};

Outcome outcome_of(const Accuracy &accuracy) {
    const auto &[inputs, worst] = accuracy.tally;
    if (!worst.ok) fmt::print("{}\n", describe_worst(accuracy));
    return {worst.ok ? passed : failed,
            fmt::format("{:.4g} ULP in {} inputs", worst.ulp_error, inputs)};
}

Outcome run_case(const Case &test, Report &report, std::vector<Accuracy> &accuracies) try {
    if (!test.run.check && !test.run.time && !test.run.accuracy) return {listed};
    if (!test.problem) return {skipped, test.skip_reason};
    if (test.run.accuracy)
        return outcome_of(accuracies.emplace_back(measure_accuracy(*test.problem, test.run)));
    if (test.run.check) {
        const Findings findings = check_correctness(*test.problem, test.run);
        if (findings.errors > 0) {
            fmt::print("{}\n", findings.first_mismatch);
            return {failed, fmt::format("errors:{} total:{}", findings.errors, findings.total)};
        }
    }
    if (test.run.time) report.add(test, measure_performance(test));
    return {passed};
} catch (const Skip &skip) {
    return {skipped, skip.what()};
} catch (const InvalidArguments &error) {
    return {invalid_arguments, error.what()};
} catch (const std::exception &error) {
    return {failed, error.what()};
}

// With the run options that change what is checked.
std::string repro_line(const Case &test) {
    std::string line;
    if (test.run.accuracy) line += test.run.all_inputs ? "--mode=A --inputs=all " : "--mode=A ";
    if (test.run.threads != RunOptions{}.threads)
        line += fmt::format("--threads={} ", fmt::join(test.run.threads, ","));
    if (test.run.misalign != 0) line += fmt::format("--misalign={} ", test.run.misalign);
    return fmt::format("{}{}", line, fmt::join(test.repro, " "));
}

// The cursor goes back to the start, and any real line is long enough to cover the count.
void show_progress(size_t done, size_t total) {
    std::fflush(stdout);
    if (isatty(STDERR_FILENO) != 0) fmt::print(stderr, "{}/{}\r", done, total);
}

} // namespace

bool run_cases(const std::vector<Case> &cases) {
    std::array<int, status_count> counts{};
    Report report;
    std::vector<Accuracy> accuracies;
    for (size_t number = 0; number < cases.size(); ++number) {
        const Case &test = cases[number];
        show_progress(number, cases.size());
        const Stopwatch stopwatch;
        const auto [status, note] = run_case(test, report, accuracies);
        ++counts.at(status);
        if (status == passed && test.run.time && !test.run.check)
            continue; // It has its row in a table.
        fmt::print("{}:{}{} ({:.0f} ms) __REPRO: {}\n", number, status_names.at(status),
                   note.empty() ? "" : fmt::format(" ({})", note), stopwatch.seconds() * 1e3,
                   repro_line(test));
    }

    const int failures = counts[failed] + counts[invalid_arguments];
    fmt::print(
        "{}{}tests:{} passed:{} skipped:{} mistrusted:0 unimplemented:0 invalid_arguments:{} "
        "failed:{} listed:{}\n{}",
        accuracy_table(accuracies), report.tables(), cases.size(), counts[passed], counts[skipped],
        counts[invalid_arguments], failures, counts[listed], report.total());
    return failures == 0;
}

} // namespace benchdnn
