#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

/// Null `scales` are all 1.
Definition scaled_sum(int count, const double *scales, const TensorDesc *srcs,
                      const TensorDesc *dst);

} // namespace lanewise::primitives
