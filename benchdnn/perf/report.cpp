#include "perf/report.hpp"

#include "perf/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace benchdnn {
namespace {

using Row = Report::Row;
using Ratio = std::optional<double>;

struct Unit {
    std::string_view name;
    double per_second;
};

Unit unit_of(const Case &test) {
    constexpr int64_t few_elements = 1024; // Below this, the cost of the call is what counts.
    if (test.run.measure == Measure::create)
        return {"us to create a primitive for a new shape", 1e6};
    if (test.run.measure == Measure::first)
        return {"us to create the first primitive of a kind", 1e6};
    const int64_t elements = test.problem->largest().element_count();
    if (elements < few_elements) return {"ns per call", 1e9};
    return {"ns per element", 1e9 / static_cast<double>(elements)};
}

std::string title_of(const Case &test, const std::string &impl) {
    const RunOptions &run = test.run;
    std::string title =
        fmt::format("{}: {}; {} thread{}", unit_of(test).name, impl,
                    fmt::join(run.threads, " and "), run.threads == std::vector{1} ? "" : "s");
    if (run.measure != Measure::execute) return title;
    title += run.values == Distribution::uniform ? "; uniform values" : "; normal values";
    return run.misalign == 0 ? title : fmt::format("{}; misaligned by {}", title, run.misalign);
}

// One word if all tensors agree, else one for each.
std::string of_each_tensor(const Problem &problem, std::string (*word_of)(const TensorSpec &)) {
    Words words(problem.tensors.size());
    std::ranges::transform(problem.tensors, words.begin(), word_of);
    if (std::ranges::count(words, words[0]) == std::ssize(words)) return words[0];
    return fmt::format("{}", fmt::join(words, ":"));
}

std::string shapes_of(const Problem &problem) {
    std::vector<Dims> shapes = problem.shown_shapes;
    if (shapes.empty()) {
        shapes = {problem.tensors[0].dims};
        // Any third input is diff_dst, whose shape follows from the others.
        if (problem.input_count > 1 && problem.tensors[1].dims != shapes[0])
            shapes.push_back(problem.tensors[1].dims);
    }
    std::string text;
    for (const Dims &dims : shapes) text += fmt::format(":{}", fmt::join(dims, "x"));
    return text.substr(1);
}

Words describe(const Case &test) {
    const Problem &problem = *test.problem;
    return {
        test.name,
        problem.operation->name() + (problem.overwritten_input ? " in place" : ""),
        problem.operation->backward() ? "bwd" : "fwd",
        of_each_tensor(
            problem, [](const TensorSpec &t) -> std::string { return lw_data_type_name(t.type); }),
        of_each_tensor(problem, [](const TensorSpec &t) { return t.tag; }),
        shapes_of(problem)};
}

// Three significant digits, without an exponent.
std::string number(double value) {
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 3);
    return fmt::format("{:.{}f}", value, decimals);
}

std::string cell(Ratio ratio) { return ratio ? fmt::format("{:.2f}", *ratio) : ""; }

Ratio ratio_of(const std::optional<Timing> &a, const std::optional<Timing> &b) {
    return a && b ? Ratio(a->min / b->min) : std::nullopt;
}

Ratio speedup(const Row &row) { return ratio_of(row.measured.peer, row.measured.lanewise); }
Ratio fair_speedup(const Row &row) {
    return row.measured.peer_is_reference ? Ratio() : speedup(row);
}
Ratio over_roof(const Row &row) { return ratio_of(row.measured.lanewise, row.measured.roof); }
Ratio scaling(const Row &row) { return row.scaling; }

Ratio geometric_mean(const std::vector<Row> &rows, int threads, Ratio (*ratio_in)(const Row &)) {
    double logarithms = 0;
    int count = 0;
    for (const Row &row : rows) {
        if (const Ratio ratio = ratio_in(row); ratio && row.measured.threads == threads) {
            logarithms += std::log(*ratio);
            ++count;
        }
    }
    return count > 0 ? Ratio(std::exp(logarithms / count)) : std::nullopt;
}

Words cells_of(const Row &row, bool show_threads) {
    const Measurement &measured = row.measured;
    const double scale = unit_of(*row.test).per_second;
    Words cells = describe(*row.test);
    cells.push_back(show_threads ? std::to_string(measured.threads) : "");
    for (const std::optional<Timing> &timing : {measured.lanewise, measured.peer, measured.roof})
        cells.push_back(timing ? number(timing->min * scale) + " (" +
                                     number(timing->median * scale) + ")"
                               : "");
    cells.insert(cells.end(), {(measured.peer_is_reference ? "ref " : "") + cell(speedup(row)),
                               cell(over_roof(row)), cell(row.scaling)});
    return cells;
}

std::string format_rows(const std::vector<Row> &rows) {
    const std::vector<int> &thread_counts = rows[0].test->run.threads;
    const bool show_threads = thread_counts.size() > 1;
    constexpr size_t text_columns = 6;
    std::vector<Words> lines = {{"name", "operation", "dir", "type", "layout", "shape", "threads",
                                 "Lanewise", "oneDNN", "roof", "x oneDNN", "/ roof", "scaling"}};
    for (const Row &row : rows) lines.push_back(cells_of(row, show_threads));
    for (const int threads : thread_counts) {
        const auto mean = [&](auto ratio) { return cell(geometric_mean(rows, threads, ratio)); };
        lines.push_back({"", "geometric mean", "", "", "", "",
                         show_threads ? std::to_string(threads) : "", "", "", "",
                         mean(fair_speedup), mean(over_roof), mean(scaling)});
    }
    std::string text = format_table(lines, text_columns);
    if (std::ranges::any_of(rows, [](const Row &row) { return row.measured.peer_is_reference; }))
        text += "ref: oneDNN ran reference code, which the mean leaves out\n";
    return text;
}

} // namespace

void Report::add(const Case &test, const std::vector<Measurement> &measurements) {
    const Measurement &first = measurements[0];
    const std::string title = title_of(test, first.impl);
    if (tables_.empty() || tables_.back().title != title) tables_.push_back({title, {}});
    for (const Measurement &measured : measurements)
        tables_.back().rows.push_back(
            {&test, measured,
             &measured == &first ? std::nullopt : ratio_of(first.lanewise, measured.lanewise)});
}

std::string Report::tables() const {
    std::string text;
    for (const auto &[title, rows] : tables_)
        text += fmt::format("\n{}; minimum (median)\n{}", title, format_rows(rows));
    return text.empty() ? text : text + '\n';
}

std::string Report::total() const {
    double min = 0;
    double mean = 0;
    for (const Table &table : tables_) {
        for (const Row &row : table.rows) {
            min += row.measured.lanewise->min;
            mean += row.measured.lanewise->mean;
        }
    }
    if (tables_.empty()) return "";
    return fmt::format("total perf: min(ms):{:g} avg(ms):{:g}\n", min * 1e3, mean * 1e3);
}

} // namespace benchdnn
