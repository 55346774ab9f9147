#pragma once

#include "core/kernel_spec.h"
#include "expr/graph.h"
#include "jit/kernel.h"

namespace lanewise::runtime {

/// The kernel for a formula, its types and its access pattern, compiled on first use. The key holds
/// no parameter values and no sizes but a step's, so there are few kernels, and they live as long
/// as the process.
///
/// Where executable memory is denied, the kernel is the interpreter's.
const jit::Kernel &find_kernel(const expr::Graph &graph, const KernelSpec &spec);

} // namespace lanewise::runtime
