// The element-wise functions, evaluated in a type wider than the one the library computes in.
#pragma once

#include <lanewise/lanewise.h>

#include <string_view>

namespace lanewise::reference {

template <class Real>
struct Arguments {
    Real x;
    Real alpha; // Both parameters are already rounded to the compute type.
    Real beta;
    lw_data_type compute_type;
};

template <class Real>
struct Function {
    using Formula = Real (*)(Arguments<Real>);
    static Real none(Arguments<Real> /*unused*/) { return 0; }

    std::string_view name; // As lw_eltwise_op_info spells it.
    Formula value;
    Formula derivative;

    // The absolute errors that docs/numerics.md accepts, in unit roundoffs of the compute type.
    Formula value_allowance = none;
    Formula derivative_allowance = none;

    bool activation = false;     // Tiny values may be zero.
    bool odd = false;            // Zeros keep their sign.
    bool unsigned_zero = false;  // The value at -0 may be either zero, although it is exact.
    bool gates_gradient = false; // A zero derivative gives +0, even if diff_dst is not finite.
};

// Real is double or long double. Throws std::invalid_argument if there is no such function.
template <class Real>
const Function<Real> &function_named(std::string_view name);

} // namespace lanewise::reference
