// The element-wise functions, evaluated in a type wider than the one the library computes in, and
// what docs/numerics.md promises of each.
#pragma once

#include <lanewise/lanewise.h>

#include <functional>
#include <string_view>

namespace lanewise::reference {

enum class Direction { forward, backward, backward_from_dst };

template <class Real>
struct Arguments {
    Real x;     // For a gradient from the output, that output.
    Real alpha; // Both parameters are already rounded to the compute type.
    Real beta;
    lw_data_type compute_type;
};

using Point = Arguments<double>;
using Condition = bool (*)(Point);
inline bool never(Point /*unused*/) { return false; }
inline bool always(Point /*unused*/) { return true; }

inline constexpr double correctly_rounded = 0.5;

template <class Real>
struct Function {
    using Formula = Real (*)(const Arguments<Real> &);
    static double none(Point /*unused*/) { return 0; }
    static double unchanged(Point a) { return a.x; }

    std::string_view name; // As lw_eltwise_op_info spells it.
    Formula value;
    Formula derivative;
    Formula derivative_from_dst = nullptr;

    double forward_ulp = 4;
    double backward_ulp = 6;
    // The absolute errors that are accepted, in unit roundoffs of the compute type.
    double (*value_allowance)(Point) = none;
    double (*derivative_allowance)(Point) = none;
    bool activation = false; // Tiny values may be zero.

    Condition special = never;        // The value is exact, to the sign of a zero.
    Condition unsigned_zero = never;  // Either zero will do, although the value is exact.
    Condition gates_gradient = never; // A zero derivative gives +0, even if diff_dst is not finite.
    Condition any_gradient = never;   // Nothing is promised of the gradient.

    // The parameters that are valid, and those of them with which the output tells the gradient.
    Condition accepts = always;
    Condition accepts_from_dst = always;
    // Moves an ordinary x to where the function is defined.
    double (*into_domain)(Point) = unchanged;

    [[nodiscard]] Formula formula(Direction direction) const {
        if (direction == Direction::forward) return value;
        return direction == Direction::backward ? derivative : derivative_from_dst;
    }
    [[nodiscard]] double ulp_bound(Direction direction) const {
        return direction == Direction::forward ? forward_ulp : backward_ulp;
    }
};

// Real is double or long double. Throws std::invalid_argument if there is no such function.
template <class Real>
const Function<Real> &function_named(std::string_view name);

// One function's formulas in some type that is wide enough to judge f64. Rounding their results to
// long double costs 2^-12 ULP of f64.
using WideFormulas = std::function<long double(Direction, Point)>;
using WideType = WideFormulas (*)(std::string_view name);

WideFormulas in_long_double(std::string_view name);

} // namespace lanewise::reference
