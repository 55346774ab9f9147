#include "reference/eltwise_judge.hpp"

#include "reference/formats.hpp"

#include <limits>
#include <stdexcept>
#include <string>

namespace lanewise::reference {
namespace {

// Such operations are evaluated in double. For f64 that is the operation itself, and for f32 it has
// over twice the bits, which makes rounding twice the same as rounding once.
constexpr double correctly_rounded = 0.5;

lw_eltwise_info info_of(lw_eltwise_op op) {
    if (const lw_eltwise_info *info = lw_eltwise_op_info(op)) return *info;
    throw std::invalid_argument("no element-wise operation has the number " + std::to_string(op));
}

// For results that must be one value, though either zero will do.
Verdict judge_value(double value, double result, Precision precision) {
    return judge_exact(value == 0 ? std::copysign(0.0, result) : value, result, precision);
}

} // namespace

EltwiseJudge::EltwiseJudge(const Eltwise &eltwise, Precision precision)
    : info_(info_of(eltwise.op)), precision_(precision),
      alpha_(round_to(precision.compute, eltwise.alpha)),
      beta_(round_to(precision.compute, eltwise.beta)),
      flush_threshold_(precision.compute == LW_F64 ? 0x1p-1012 : 0x1p-118),
      function_(&function_named<double>(info_.name)),
      wide_function_(&function_named<long double>(info_.name)) {
    if (info_.parameter_count > 0 && alpha_ != 0)
        flush_threshold_ /= std::min(std::abs(alpha_), 1.0);
}

Verdict EltwiseJudge::forward(double src, double dst) const {
    const bool exact = info_.forward_ulp == correctly_rounded;
    if (exact || std::isinf(src) || (src == 0 && function_->odd)) {
        const double value = function_->value(at<double>(src));
        const bool either_zero =
            src == 0 ? function_->unsigned_zero && std::signbit(src) : !exact && !function_->odd;
        return (either_zero ? judge_value : judge_exact)(value, dst, precision_);
    }
    return precision_.compute == LW_F64 ? approximate_forward(*wide_function_, src, dst)
                                        : approximate_forward(*function_, src, dst);
}

Verdict EltwiseJudge::backward(double src, double diff_dst, double diff_src) const {
    const bool exact = info_.backward_ulp == correctly_rounded;
    if (exact || std::isinf(src)) {
        const double slope = function_->derivative(at<double>(src));
        const double value = slope == 0 && function_->gates_gradient ? 0 : diff_dst * slope;
        return (exact ? judge_exact : judge_value)(value, diff_src, precision_);
    }
    return precision_.compute == LW_F64
               ? approximate_backward(*wide_function_, src, diff_dst, diff_src)
               : approximate_backward(*function_, src, diff_dst, diff_src);
}

template <class Real>
Arguments<Real> EltwiseJudge::at(double x) const {
    return {.x = x, .alpha = alpha_, .beta = beta_, .compute_type = precision_.compute};
}

template <class Real>
Verdict EltwiseJudge::approximate_forward(const Function<Real> &function, double x,
                                          double y) const {
    const Real value = function.value(at<Real>(x));
    Real allowance =
        function.value_allowance(at<Real>(x)) * format_of(precision_.compute).unit_roundoff();
    if (function.activation && std::abs(value) < flush_threshold_)
        allowance = std::max(allowance, std::abs(value));
    return judge_approximate(value, y, precision_.output, info_.forward_ulp, allowance);
}

// The allowances apply to the derivative, so dy scales them.
template <class Real>
Verdict EltwiseJudge::approximate_backward(const Function<Real> &function, double x, double dy,
                                           double dx) const {
    const Format compute = format_of(precision_.compute);
    const double bound = info_.backward_ulp;
    constexpr Real largest = std::numeric_limits<Real>::max();
    const Real slope = std::clamp(function.derivative(at<Real>(x)), -largest, largest);

    Real allowance = function.derivative_allowance(at<Real>(x)) * compute.unit_roundoff();
    if (std::abs(slope) < flush_threshold_)
        allowance = std::max({allowance, std::abs(slope), Real{bound * compute.smallest()}});
    const Verdict verdict =
        judge_approximate(dy * slope, dx, precision_.output, bound, std::abs(dy) * allowance);
    if (verdict.ok) return verdict;

    // The derivative alone may leave the compute type's range, which dy does not undo.
    const double infinity = slope < 0 ? -HUGE_VAL : HUGE_VAL;
    const bool overflowed = judge_approximate(slope, infinity, precision_.compute, bound, {}).ok &&
                            judge_exact(dy * infinity, dx, precision_).ok;
    const bool vanished = std::abs(slope) <= allowance && std::isinf(dy) && !std::isfinite(dx);
    const bool excused = overflowed || vanished;
    return {excused, verdict.expected, verdict.ulp_error, excused};
}

} // namespace lanewise::reference
