// The algorithm names of --eltwise: Lanewise's own, read from the library, and oneDNN's.
#pragma once

#include "cli/text.hpp"

#include <lanewise/lanewise.h>

#include <optional>

namespace benchdnn {

// Returns the short, lower-case spelling, or throws UsageError.
std::string parse_algorithm(const std::string &text);

// Whether the backward pass of this algorithm reads the forward pass's output.
bool uses_dst(std::string_view algorithm);

// oneDNN's relu is leaky unless alpha is 0.
std::optional<lw_eltwise_op> find_operation(std::string_view algorithm, double alpha);

// oneDNN's name for an operation, if it has that operation.
std::string_view onednn_algorithm(lw_eltwise_op op);

} // namespace benchdnn
