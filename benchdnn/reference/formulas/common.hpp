// What the families share.
#pragma once

#include "reference/functions.hpp"

#include <array>
#include <cmath>

namespace lanewise::reference::formulas {

// Formulas call these unqualified, so that MPFR's overloads are found too.
using std::abs, std::ceil, std::copysign, std::floor, std::fma, std::rint, std::trunc;
using std::acos, std::asin, std::atan, std::cos, std::sin, std::tan;
using std::acosh, std::asinh, std::atanh, std::cosh, std::sinh, std::tanh;
using std::erf, std::erfc, std::pow, std::sqrt;
using std::exp, std::exp2, std::expm1, std::log, std::log10, std::log1p, std::log2;
using std::isfinite, std::isinf, std::isnan;

// An operation on two numbers of the compute type, whose result counts as the input once rounded,
// but may not overflow on the way. Double has enough bits for its own rounding not to show in f32.
template <class Real, class Operation>
Real rounded_once(lw_data_type type, const Real &left, Operation operation, const Real &right) {
    const double result = operation(static_cast<double>(left), static_cast<double>(right));
    const double rounded = type == LW_F64 ? result : static_cast<float>(result);
    return isinf(rounded) ? Real(operation(left, right)) : Real(rounded);
}

// x times a factor that reaches zero faster than x grows.
template <class Real>
Real damped(const Real &x, const Real &factor) {
    return factor == 0 && isinf(x) ? Real(copysign(factor, x)) : Real(x * factor);
}

template <class Real>
Real alpha_times_x(const Arguments<Real> &a) {
    if (a.alpha == 0) return damped(a.x, a.alpha);
    return rounded_once(a.compute_type, a.alpha, std::multiplies(), a.x);
}

template <class Real>
Real one_minus_square(const Real &x) {
    return (1 - x) * (1 + x);
}

template <class Real>
Real pi() {
    return acos(Real(-1));
}

// Where odd functions keep the sign of a zero, and where C fixes the values of most others.
inline bool at_zero_or_infinity(Point a) { return a.x == 0 || isinf(a.x); }
inline bool at_one(Point a) { return a.x == 1; }

inline bool finite_alpha(Point a) { return isfinite(a.alpha); }
inline bool alpha_not_negative(Point a) { return a.alpha >= 0; }

inline double magnitude(Point a) { return abs(a.x); }

} // namespace lanewise::reference::formulas
