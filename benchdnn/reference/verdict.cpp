#include "reference/verdict.hpp"

#include <limits>

namespace lanewise::reference {
namespace {

// An infinite result counts as the number after the largest, and stands for all beyond it.
template <class Real>
Real distance(Real exact, double result, const Format &format) {
    if (std::isnan(exact) || std::isnan(result))
        return std::isnan(exact) && std::isnan(result) ? 0 : HUGE_VAL;
    if (exact == result) return 0;
    if (std::isfinite(result)) return std::abs(result - exact);
    const Real overflow = std::ldexp(Real{1}, format.max_exponent + 1);
    return std::max(overflow - (result > 0 ? exact : -exact), Real{0});
}

template <class Real>
double ulp_error(Real exact, double result, const Format &format) {
    return static_cast<double>(distance(exact, result, format) / format.ulp(exact));
}

} // namespace

Verdict judge_exact(double value, double result, Precision precision) {
    const double expected = round_to(precision.output, round_to(precision.compute, value));
    const bool same = expected == result && std::signbit(expected) == std::signbit(result);
    return {.ok = same || (std::isnan(expected) && std::isnan(result)),
            .expected = expected,
            .ulp_error = ulp_error(value, result, format_of(precision.output))};
}

template <class Real>
Verdict judge_approximate(Real exact, double result, lw_data_type output, double ulp_bound,
                          Real allowance) {
    const Format format = format_of(output);
    const double error = ulp_error(exact, result, format);
    const bool within_bound = format.bytes == 2 ? error < 1 : error <= ulp_bound;
    const bool excused =
        !within_bound && std::isfinite(allowance) && distance(exact, result, format) <= allowance;
    return {.ok = within_bound || excused,
            .expected = static_cast<double>(exact),
            .ulp_error = error,
            .excused = excused};
}

template Verdict judge_approximate(double, double, lw_data_type, double, double);
template Verdict judge_approximate(long double, double, lw_data_type, double, long double);

template <class Real>
Verdict judge_approximate_gradient(Real slope, Real allowance, double dy, double dx,
                                   Precision precision, double ulp_bound) {
    constexpr Real largest = std::numeric_limits<Real>::max();
    slope = std::clamp(slope, -largest, largest);
    const Verdict verdict =
        judge_approximate(dy * slope, dx, precision.output, ulp_bound, std::abs(dy) * allowance);
    if (verdict.ok) return verdict;

    // The derivative alone may leave the compute type's range, which dy does not undo.
    const double infinity = slope < 0 ? -HUGE_VAL : HUGE_VAL;
    const bool overflowed =
        judge_approximate(slope, infinity, precision.compute, ulp_bound, {}).ok &&
        judge_exact(dy * infinity, dx, precision).ok;
    const bool vanished = std::abs(slope) <= allowance && std::isinf(dy) && !std::isfinite(dx);
    const bool excused = overflowed || vanished;
    return {excused, verdict.expected, verdict.ulp_error, excused};
}

template Verdict judge_approximate_gradient(double, double, double, double, Precision, double);
template Verdict judge_approximate_gradient(long double, long double, double, double, Precision,
                                            double);

void Sum::add(long double term, long double error) {
    ++count_;
    if (!std::isfinite(term)) {
        non_finite_ += static_cast<double>(term);
        return;
    }
    const long double corrected = term - compensation_;
    const long double total = finite_ + corrected;
    compensation_ = (total - finite_) - corrected;
    finite_ = total;
    magnitudes_ += std::abs(term);
    term_errors_ += error;
}

Verdict Sum::judge(double result, Precision precision) const {
    const Format compute = format_of(precision.compute);
    const auto n = static_cast<long double>(count_);
    const long double rounding = (std::log2(std::max(n, 1.0L)) + 8) * compute.unit_roundoff();
    // A term that underflows is off by up to half the smallest number, however small it is.
    const long double underflow = std::min(n * compute.smallest() / 2, magnitudes_);
    const long double bound = rounding * magnitudes_ + underflow + term_errors_;

    const long double exact = finite_ + non_finite_;
    const auto stored = [&](long double sum) {
        return round_to(precision.output, static_cast<double>(sum));
    };
    const bool within_bound =
        std::isnan(exact) ? std::isnan(result)
                          : stored(exact - bound) <= result && result <= stored(exact + bound);
    const bool overflowed =
        (may_overflow_ || magnitudes_ + bound > compute.largest()) && !std::isfinite(result);
    return {.ok = within_bound || overflowed,
            .expected = static_cast<double>(exact),
            .ulp_error = ulp_error(exact, result, format_of(precision.output)),
            .excused = !within_bound && overflowed};
}

} // namespace lanewise::reference
