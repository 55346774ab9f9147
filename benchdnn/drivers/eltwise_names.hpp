// The algorithm names of --eltwise: Lanewise's own, read from the library, and oneDNN's.
#pragma once

#include "cli/text.hpp"

#include <lanewise/lanewise.h>

#include <optional>

namespace benchdnn {

// An algorithm is `name[:alpha[:beta]]`. Returns its short, lower-case spelling, or throws
// UsageError. `all` and `all_dst` give a comma list of algorithms with their default parameters.
std::string parse_algorithm(const std::string &text);

// Whether the backward pass of this algorithm reads the forward pass's output.
bool uses_dst(std::string_view name);

// oneDNN's relu is leaky unless alpha is 0.
std::optional<lw_eltwise_op> find_operation(std::string_view name, double alpha);

// What oneDNN's enumerator for an operation is called, if it has that operation.
std::string onednn_algorithm(lw_eltwise_op op, bool from_dst);

} // namespace benchdnn
