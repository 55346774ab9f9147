#pragma once

#include "primitives/definition.h"

namespace lanewise::primitives {

struct Reduction {
    lw_reduction_op op;
    double p;
    double eps;
};

Definition reduction(const Reduction &reduction, const TensorDesc *src, const TensorDesc *dst);

/// Null for a value that is no operation.
const lw_reduction_info *reduction_info(int op);
int reduction_count();

} // namespace lanewise::primitives
