#pragma once

#include "jit/kernel.h"

namespace lanewise::jit::x64 {

Isa detect_isa();

/// Machine code for a legalised program; null if the host does not allow executable memory.
std::unique_ptr<Kernel> generate(Program program, const Target &target);

} // namespace lanewise::jit::x64
