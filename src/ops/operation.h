#pragma once

#include "jit/ir/value.h"
#include "math/precision.h"

#include <lanewise/lanewise.h>

namespace lanewise::ops {

using jit::Value;

/// A parameter may be a constant, one value for the whole call, or a tensor like x.
struct Arguments {
    Value x;
    Value alpha;
    Value beta;
    math::Precision precision;
};

/// Everything that Lanewise knows about an operation.
struct Operation {
    using Gradient = Value (*)(const Arguments &, Value dy);

    lw_eltwise_op op;
    lw_eltwise_info info;
    Value (*forward)(const Arguments &);
    /// dy times the derivative by x, and by alpha where that can be trained.
    std::array<Gradient, 2> gradients;
    bool has_f64 = false;
    /// Whether the formula is cheaper with alpha at its default, which then is compiled in.
    bool specialises_default_alpha = false;
    /// Why it is not defined for these parameters; null if it is.
    const char *(*objection)(double alpha, double beta) = nullptr;

    bool is_exact() const { return info.forward_ulp == 0.5; }
};

/// Indexed by lw_eltwise_op.
std::span<const Operation> operations();

} // namespace lanewise::ops
