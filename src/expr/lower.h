#pragma once

#include "core/kernel_spec.h"
#include "expr/graph.h"
#include "jit/ir/program.h"
#include "jit/ir/target.h"

namespace lanewise::expr {

/// The one way from a formula to the IR. Stream k of the program is operand k of `spec`.
/// Only Formula::primitive reads `graph`.
jit::Program lower(const Graph &graph, const KernelSpec &spec, const jit::Target &target);

} // namespace lanewise::expr
