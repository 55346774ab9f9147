#pragma once

#include "jit/ir/program.h"
#include "jit/ir/target.h"
#include "support/random.h"

namespace lanewise::jit {

/// A valid program in which every stored bit is defined: from a few nodes, which interleave widely,
/// to hundreds, which spill values, masks and pointers.
Program random_program(test::Random &random, const Target &target);

} // namespace lanewise::jit
