#pragma once

#include "cli/text.hpp"

namespace benchdnn {

// Aligns rows of cells, the first row being the headings. The first `text_columns` go to the left
// and the rest to the right. A column with nothing under its heading is left out.
std::string format_table(const std::vector<Words> &rows, size_t text_columns);

} // namespace benchdnn
