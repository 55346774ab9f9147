#pragma once

#include "support/primitive.h"
#include "support/random.h"

namespace lanewise::test {

/// A valid problem of any operation, rank, types and layouts, with up to about that many elements.
/// As in real networks, its tensors often share a type and a layout.
Problem random_problem(Random &random, int64_t most_elements);

} // namespace lanewise::test
