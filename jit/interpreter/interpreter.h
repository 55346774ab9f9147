#pragma once

#include "jit/kernel.h"

namespace lanewise::jit {

/// A kernel that runs a legalised program node by node, a vector at a time, on any machine.
std::unique_ptr<Kernel> interpret(Program program);

} // namespace lanewise::jit
