#include "reference/eltwise_judge.hpp"

#include "reference/formats.hpp"

#include <stdexcept>
#include <string>

namespace lanewise::reference {
namespace {

const lw_eltwise_info &info_of(lw_eltwise_op op) {
    if (const lw_eltwise_info *info = lw_eltwise_op_info(op)) return *info;
    throw std::invalid_argument("no element-wise operation has the number " + std::to_string(op));
}

// For results that must be one value, though either zero will do.
Verdict judge_unsigned(double value, double result, Precision precision) {
    return judge_exact(value == 0 ? std::copysign(0.0, result) : value, result, precision);
}

// A limit that is not, such as pi / 2, has only the ULP bound.
template <class Real>
bool is_representable(lw_data_type type, Real value) {
    return round_to(type, static_cast<double>(value)) == value;
}

} // namespace

EltwiseJudge::EltwiseJudge(const Eltwise &eltwise, Precision precision, WideType wide_type)
    : precision_(precision), alpha_(round_to(precision.compute, eltwise.alpha)),
      beta_(round_to(precision.compute, eltwise.beta)),
      unit_roundoff_(format_of(precision.compute).unit_roundoff()),
      flush_threshold_(flush_threshold(precision.compute)),
      function_(&function_named<double>(info_of(eltwise.op).name)),
      wide_formulas_(wide_type(function_->name)) {
    if (info_of(eltwise.op).parameter_count > 0 && alpha_ != 0)
        flush_threshold_ /= std::min(std::abs(alpha_), 1.0);
}

Verdict EltwiseJudge::judge(Direction direction, double x, double dy, double result) const {
    const auto against = [&](auto exact) {
        return direction == Direction::forward ? judge_value(x, exact, result)
                                               : judge_gradient(direction, x, exact, dy, result);
    };
    return precision_.compute == LW_F64 ? against(wide_formulas_(direction, at(x)))
                                        : against(in_double(direction, x));
}

double EltwiseJudge::exact(Direction direction, double x) const {
    return precision_.compute == LW_F64 ? static_cast<double>(wide_formulas_(direction, at(x)))
                                        : in_double(direction, x);
}

double EltwiseJudge::allowance(Direction direction, double x) const {
    return allowance_for(direction, x, exact(direction, x));
}

bool EltwiseJudge::accepts(Direction direction) const {
    return function_->formula(direction) != nullptr && function_->accepts(at(0)) &&
           (direction != Direction::backward_from_dst || function_->accepts_from_dst(at(0)));
}

double EltwiseJudge::into_domain(Direction direction, double ordinary) const {
    const double x = function_->into_domain(at(ordinary));
    return direction == Direction::backward_from_dst ? exact(Direction::forward, x) : x;
}

double EltwiseJudge::in_double(Direction direction, double x) const {
    return function_->formula(direction)(at(x));
}

template <class Real>
Real EltwiseJudge::allowance_for(Direction direction, double x, Real exact) const {
    if (ulp_bound(direction) == correctly_rounded) return 0;
    const bool forward = direction == Direction::forward;
    const auto granted = forward ? function_->value_allowance : function_->derivative_allowance;
    const Real allowance = granted(at(x)) * unit_roundoff_;
    if (!(std::abs(exact) < flush_threshold_)) return allowance;
    if (forward) return function_->activation ? std::max(allowance, std::abs(exact)) : allowance;
    return std::max(allowance,
                    tiny_derivative_allowance(exact, ulp_bound(direction), precision_.compute));
}

template <class Real>
Verdict EltwiseJudge::judge_value(double x, Real value, double y) const {
    const auto approximate = [&] {
        // A tiny activation may be zero, but not merely near.
        const Real allowance = y == 0 ? allowance_for(Direction::forward, x, value)
                                      : Real(function_->value_allowance(at(x)) * unit_roundoff_);
        return judge_approximate(value, y, precision_.output, function_->forward_ulp, allowance);
    };
    const auto judge_signed = function_->unsigned_zero(at(x)) ? judge_unsigned : judge_exact;
    if (function_->forward_ulp == correctly_rounded) {
        // For f64, double is the operation itself. For f32 it has over twice the bits, which makes
        // rounding twice the same as rounding once.
        Verdict verdict = judge_signed(in_double(Direction::forward, x), y, precision_);
        if (precision_.compute == LW_F64) verdict.ulp_error = approximate().ulp_error;
        return verdict;
    }
    const bool special = function_->special(at(x));
    if (!(special || std::isinf(x)) || !is_representable(precision_.compute, value) ||
        !is_representable(precision_.output, value))
        return approximate();
    return (special ? judge_signed : judge_unsigned)(static_cast<double>(value), y, precision_);
}

template <class Real>
Verdict EltwiseJudge::judge_gradient(Direction direction, double x, Real slope, double dy,
                                     double dx) const {
    if (function_->any_gradient(at(x))) return {.ok = true, .expected = dx, .ulp_error = 0};
    const bool gated = slope == 0 && function_->gates_gradient(at(x));
    const double product = gated ? 0 : dy * static_cast<double>(slope);
    if (function_->backward_ulp == correctly_rounded) return judge_exact(product, dx, precision_);
    if (gated || (std::isinf(x) && is_representable(precision_.compute, slope)))
        return judge_unsigned(product, dx, precision_);
    return judge_approximate_gradient(slope, allowance_for(direction, x, slope), dy, dx, precision_,
                                      function_->backward_ulp);
}

} // namespace lanewise::reference
