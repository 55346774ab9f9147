// Inputs from the whole range of a type. They are bit patterns, so that NaNs keep their payloads.
#pragma once

#include "support/primitive.h"

namespace lanewise::test {

using Patterns = std::vector<uint64_t>;

/// About `count` patterns at one odd stride. In a 16-bit type, 65,536 are all there are.
Patterns strided_patterns(lw_data_type type, int64_t count);

/// In ascending order: about `count` patterns, half strided and half from where the function does
/// its work, and those around the values at which formulas change or overflow.
Patterns sweep(const Eltwise &eltwise, lw_data_type type, int64_t count);

} // namespace lanewise::test
