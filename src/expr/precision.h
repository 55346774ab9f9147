// How much care each result needs, given the type in which it is stored.
#pragma once

#include "expr/graph.h"
#include "jit/ir/builder.h"
#include "math/precision.h"

namespace lanewise::expr {

/// For each node. One that goes straight to a 16-bit store may use that type's cheap tier. Any
/// other use of it could cancel.
std::vector<math::Precision> precisions_of(const Graph &graph, const KernelSpec &spec);

jit::Narrowing narrowing_of(jit::Value stored, const Graph &graph, const KernelSpec &spec);

} // namespace lanewise::expr
