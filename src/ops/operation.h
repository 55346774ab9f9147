#pragma once

#include "math/format.h"

#include <lanewise/lanewise.h>

namespace lanewise::ops {

using jit::Value;

/// A parameter may be a constant, one value for the whole call, or a tensor like x.
struct Arguments {
    Value x;
    Value alpha;
    Value beta;
    math::Precision precision;

    /// As exact as this operation needs to be.
    Value divide(jit::Term a, Value b) const { return math::quotient(a, b, precision); }
};

/// As rounded to the compute type.
struct Parameters {
    double alpha;
    double beta;
};

/// Everything that Lanewise knows about an operation.
struct Operation {
    using Gradient = Value (*)(const Arguments &, Value dy);
    using Condition = bool (*)(Parameters);
    /// What is wrong with these parameters; null if nothing is.
    using Objection = const char *(*)(Parameters);

    lw_eltwise_op op;
    lw_eltwise_info info;
    Value (*forward)(const Arguments &);
    /// dy times the derivative by x, and by alpha where that can be trained.
    std::array<Gradient, 2> gradients;
    /// The first of those again, given the forward result in place of x.
    Gradient gradient_from_dst = nullptr;
    /// When alpha, and when beta, changes the formula, and so is compiled in as a constant.
    std::array<Condition, 2> compiles_in{};
    Objection objection = nullptr;
    Objection objection_from_dst = nullptr;
};

/// Indexed by lw_eltwise_op.
std::span<const Operation> operations();

} // namespace lanewise::ops
