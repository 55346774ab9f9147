// The passes from program to program. None changes the bits of a result.
#pragma once

#include "jit/ir/program.h"
#include "jit/ir/target.h"

namespace lanewise::jit {

/// Rewrites what the target has no instruction for, or has a cheaper one for.
Program legalise(const Program &program, const Target &target);

/// Drops the nodes that no write depends on.
Program remove_dead_code(Program program);

} // namespace lanewise::jit
