// LANEWISE_VERBOSE: one line on standard error for each creation and execution.
#pragma once

#include "primitives/primitive.h"

#include <chrono>

namespace lanewise::api {

using Clock = std::chrono::steady_clock;

/// The middle of a line: the operation, its tensors, and what was picked for them.
std::string describe(const primitives::Definition &definition,
                     const primitives::Primitive &primitive);

void log(std::string_view event, std::string_view description, Clock::time_point start);

} // namespace lanewise::api
