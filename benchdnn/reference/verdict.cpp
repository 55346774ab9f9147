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
    if (output == LW_BOOL) {
        const lw_data_type compute = std::is_same_v<Real, double> ? LW_F32 : LW_F64;
        const Real bound = ulp_bound * format_of(compute).ulp(exact);
        return Bounded{exact, std::max(bound, allowance)}.judge(result, {compute, output});
    }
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
    const bool vanished = std::abs(slope) <= allowance && std::isinf(dy) &&
                          (precision.output == LW_BOOL ? dx != 0 : !std::isfinite(dx));
    const bool excused = overflowed || vanished;
    return {excused, verdict.expected, verdict.ulp_error, excused};
}

template Verdict judge_approximate_gradient(double, double, double, double, Precision, double);
template Verdict judge_approximate_gradient(long double, long double, double, double, Precision,
                                            double);

Verdict Bounded::judge(double result, Precision precision) const {
    const bool is_bool = precision.output == LW_BOOL;
    const auto stored = [&](long double number) {
        return round_to(is_bool ? precision.compute : precision.output,
                        static_cast<double>(number));
    };
    const long double slack = std::isfinite(value) ? error : 0;
    const double low = stored(value - slack);
    const double high = stored(value + slack);
    bool within_bound = std::isnan(value) ? std::isnan(result) : low <= result && result <= high;
    if (is_bool && result != 0) within_bound = low != 0 || high != 0;

    const bool overflowed = may_overflow && (is_bool ? result != 0 : !std::isfinite(result));
    const bool is_allowed = overflowed || (may_flush && result == 0);
    return {.ok = within_bound || is_allowed,
            .expected = static_cast<double>(value),
            .ulp_error = is_bool ? 0 : ulp_error(value, result, format_of(precision.output)),
            .excused = !within_bound && is_allowed};
}

bool overflows(std::initializer_list<long double> magnitudes, lw_data_type compute) {
    const double largest = format_of(compute).largest();
    return std::ranges::any_of(magnitudes, [&](long double size) { return size > largest; });
}

long double relative_bound(int64_t n, int roundings, lw_data_type compute) {
    return (std::log2(std::max<int64_t>(n, 1)) + roundings) * format_of(compute).unit_roundoff();
}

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

Bounded Sum::total(lw_data_type compute) const {
    // A term that underflows is off by up to half the smallest number, however small it is.
    const long double underflow =
        std::min(static_cast<long double>(count_) * format_of(compute).smallest() / 2, magnitudes_);
    const long double bound =
        relative_bound(count_, 8, compute) * magnitudes_ + underflow + term_errors_;
    return {value(), bound, may_overflow_ || overflows({magnitudes_ + bound}, compute)};
}

Bounded Sum::mean(lw_data_type compute) const {
    const Bounded sum = total(compute);
    return {sum.value / count_, sum.error / count_ + format_of(compute).smallest() / 2.0L,
            sum.may_overflow};
}

} // namespace lanewise::reference
