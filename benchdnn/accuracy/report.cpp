#include "accuracy/report.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace benchdnn {
namespace {

using lanewise::reference::Direction;

constexpr std::array direction_names = {"forward", "backward", "backward from dst"};

// The shortest decimal that reads back as the same number.
std::string decimal(double value, lw_data_type type) {
    return type == LW_F64 ? fmt::format("{}", value) : fmt::format("{}", static_cast<float>(value));
}

std::string table_row(const Accuracy &row) {
    const Assessment &worst = row.tally.worst;
    const bool strict = row.bound == 1 && row.type != LW_F32 && row.type != LW_F64;
    const std::string error = worst.ok ? fmt::format("{:.3f}", worst.ulp_error)
                                       : fmt::format("**{:.4g}, failed**", worst.ulp_error);
    std::string input = decimal(worst.x, row.type);
    if (row.direction != Direction::forward) input += ", dy = " + decimal(worst.dy, row.type);
    return fmt::format("| {} | {} | {} | {}{} | {} | {} |\n", row.function,
                       direction_names.at(static_cast<int>(row.direction)),
                       lw_data_type_name(row.type), strict ? "< " : "", row.bound, error,
                       worst.ok && worst.ulp_error == 0 ? "" : input);
}

} // namespace

std::string describe_worst(const Accuracy &accuracy) {
    const Assessment &worst = accuracy.tally.worst;
    const auto input = [&](std::string_view name, double value) {
        return fmt::format("; {} = {} ({:a})", name, decimal(value, accuracy.type), value);
    };
    return fmt::format(
        "got {} ({:a}), expected {} ({:a}), {:.4g} ULP off{}{}",
        decimal(worst.result, accuracy.type), worst.result, worst.expected, worst.expected,
        worst.ulp_error,
        input(accuracy.direction == Direction::backward_from_dst ? "dst" : "src", worst.x),
        accuracy.direction == Direction::forward ? "" : input("diff_dst", worst.dy));
}

std::string accuracy_table(std::span<const Accuracy> rows) {
    if (rows.empty()) return "";
    std::string text =
        "\n| Function | Direction | Type | Bound (ULP) | Worst error (ULP) | Worst input |\n"
        "|---|---|---|--:|--:|---|\n";
    for (const Accuracy &row : rows) text += table_row(row);
    return text + '\n';
}

} // namespace benchdnn
