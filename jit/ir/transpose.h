// Transposes in registers. The vectors, in order, hold a matrix that has a row for each lane and a
// column for each vector. They have the full width of a target with at most four 128-bit quarters.
#pragma once

#include "jit/ir/value.h"

namespace lanewise::jit {

using Vectors = std::vector<Value>;

/// From row after row to a vector for each column.
Vectors to_columns(const Vectors &rows);
/// The inverse.
Vectors to_rows(const Vectors &columns);

} // namespace lanewise::jit
