#pragma once

#include "accuracy/accuracy.hpp"

#include <span>

namespace benchdnn {

// The worst result: its inputs, its value and the exact one.
std::string describe_worst(const Accuracy &accuracy);

// In Markdown. Empty if there are no rows.
std::string accuracy_table(std::span<const Accuracy> rows);

} // namespace benchdnn
