#pragma once

#include "support/primitive.h"
#include "support/random.h"

namespace lanewise::test {

/// A valid problem of any operation, rank, types and layouts, with up to about that many elements.
/// As in real networks, its tensors often share a type and a layout.
Problem random_problem(Random &random, int64_t most_elements);
/// The same with one long axis and one to three short ones, in any order.
Problem slender_problem(Random &random, int64_t elements);

reference::Reduction any_reduction(Random &random, int64_t row_length);
reference::Softmax any_softmax(Random &random, int axis);
/// Of either kind and direction, with any of its optional tensors.
Problem any_norm(Random &random, int axis,
                 const std::function<Desc(reference::Norm::Role, bool is_input)> &tensor_for);

} // namespace lanewise::test
