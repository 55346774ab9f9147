// The operations of two operands, and their partial derivatives.
#pragma once

#include "reference/formulas/common.hpp"

#include <optional>
#include <stdexcept>

namespace lanewise::reference::formulas {

// NaN if either is, and -0 is the less of the zeros.
inline double minimum(double a, double b) {
    if (isnan(a) || isnan(b)) return a + b;
    return a < b || (a == b && std::signbit(a)) ? a : b;
}

template <class Real>
Real binary_value(lw_binary_op op, Real a, Real b) {
    switch (op) {
    case LW_BINARY_ADD: return a + b;
    case LW_BINARY_SUB: return a - b;
    case LW_BINARY_MUL: return a * b;
    case LW_BINARY_DIV: return a / b;
    case LW_BINARY_POW: return pow(a, b);
    case LW_BINARY_MIN: return minimum(a, b);
    case LW_BINARY_MAX: return -minimum(-a, -b);
    case LW_BINARY_EQ: return a == b;
    case LW_BINARY_NE: return a != b;
    case LW_BINARY_LT: return a < b;
    case LW_BINARY_LE: return a <= b;
    case LW_BINARY_GT: return a > b;
    case LW_BINARY_GE: return a >= b;
    }
    throw std::invalid_argument("the reference has no such binary operation");
}

enum class Operand { first, second };

// Empty where the gradient is +0, even if diff_dst is not finite.
template <class Real>
std::optional<Real> binary_derivative(lw_binary_op op, Operand operand, Real a, Real b,
                                      lw_data_type compute_type) {
    const bool first = operand == Operand::first;
    switch (op) {
    case LW_BINARY_ADD: return 1;
    case LW_BINARY_SUB: return first ? 1 : -1;
    case LW_BINARY_MUL: return first ? b : a;
    case LW_BINARY_DIV: return first ? 1 / b : -a / b / b;
    case LW_BINARY_POW:
        if (first ? b == 0 : a == 0 && b >= 0) return std::nullopt;
        return first ? b * pow(a, rounded_once(compute_type, b, std::minus(), Real(1)))
                     : pow(a, b) * log(a);
    case LW_BINARY_MIN:
    case LW_BINARY_MAX:
        if (first == (op == LW_BINARY_MIN) ? a > b : a < b) return std::nullopt;
        return a == b ? 0.5 : 1;
    default: throw std::invalid_argument("this binary operation has no gradient");
    }
}

} // namespace lanewise::reference::formulas
