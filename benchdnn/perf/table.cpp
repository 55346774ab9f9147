#include "perf/table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace benchdnn {

std::string format_table(const std::vector<Words> &rows, size_t text_columns) {
    Words lines(rows.size());
    for (size_t column = 0; column < rows[0].size(); ++column) {
        size_t width = 0;
        for (size_t row = 1; row < rows.size(); ++row)
            width = std::max(width, rows[row][column].size());
        if (width == 0) continue;
        width = std::max(width, rows[0][column].size());
        for (size_t row = 0; row < rows.size(); ++row)
            lines[row] += column < text_columns ? fmt::format("{:<{}}  ", rows[row][column], width)
                                                : fmt::format("{:>{}}  ", rows[row][column], width);
    }
    std::string text;
    for (const std::string &line : lines)
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    return text;
}

} // namespace benchdnn
