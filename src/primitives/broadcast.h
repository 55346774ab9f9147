// NumPy's rule: operands align with the result's last axes. The gradient of one that is broadcast
// is a sum.
#pragma once

#include "primitives/definition.h"

#include <functional>

namespace lanewise::primitives {

/// Checks that the slots before `result_slot` broadcast to exactly its shape.
void require_broadcast(const Definition &definition, size_t result_slot);

inline plan::Tensor aligned(const Definition &definition, size_t slot, size_t result_slot) {
    return definition.tensor(
        slot, int(definition.dims(result_slot).size() - definition.dims(slot).size()));
}

/// Reads what the gradients that are wanted depend on.
using ReadArguments = std::function<expr::Arguments(std::array<bool, 2> is_wanted)>;

/// The passes for the gradients by arguments `first_argument` and the next, which go to the two
/// slots after `dy_slot`, where those are not left out. There is one pass unless both are sums.
void add_gradients(Definition &definition, size_t dy_slot, ops::OpId op, int first_argument,
                   const ReadArguments &read_arguments);

} // namespace lanewise::primitives
