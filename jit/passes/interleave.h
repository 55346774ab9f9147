#pragma once

#include "jit/ir/program.h"

namespace lanewise::jit {

/// One of the forms in which a stage's body is emitted.
struct BodyForm {
    int vectors = 1;      ///< Copies in lock-step, so that each hides the others' latency.
    bool tail = false;    ///< Only some lanes lie within the row.
    bool careful = false; ///< Computes the rare side of `select_rare`, rather than leave for it.
};

/// Appends to `program` the nodes of `body` in the given form, and returns them in running order.
/// Writes come last, and the copies pass each variable on in the order of the row.
std::vector<Id> interleave(Program &program, std::span<const Id> body, const BodyForm &form);

} // namespace lanewise::jit
