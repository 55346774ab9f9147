// The ways in which docs/numerics.md bounds one result.
#pragma once

#include "reference/formats.hpp"

#include <cstdint>

namespace lanewise::reference {

struct Verdict {
    bool ok;
    double expected;
    double ulp_error;     // In the output type. Infinite where only one of the two is NaN.
    bool excused = false; // Beyond the ULP bound, but within an allowance.
};

// Where nothing is promised.
inline constexpr Verdict unjudged{.ok = true, .expected = 0, .ulp_error = 0, .excused = true};

struct Precision {
    lw_data_type compute;
    lw_data_type output;
};

// `value`, rounded to the compute type and then to the output type, to the sign of a zero.
Verdict judge_exact(double value, double result, Precision precision);

// Within `ulp_bound` (under 1 ULP in a 16-bit type) or within `allowance`, whichever is larger.
// Real is double where the compute type is f32, and otherwise long double.
template <class Real>
Verdict judge_approximate(Real exact, double result, lw_data_type output, double ulp_bound,
                          Real allowance);

// Activations and derivatives smaller than this may be zero.
inline double flush_threshold(lw_data_type compute) {
    return compute == LW_F64 ? 0x1p-1012 : 0x1p-118;
}

// The error accepted in such a derivative, which may also be rounded as a subnormal number.
template <class Real>
Real tiny_derivative_allowance(Real slope, double ulp_bound, lw_data_type compute) {
    return std::max<Real>(std::abs(slope), ulp_bound * format_of(compute).smallest());
}

// Holds dx to dy * slope. The allowance applies to the slope, so dy scales it.
template <class Real>
Verdict judge_approximate_gradient(Real slope, Real allowance, double dy, double dx,
                                   Precision precision, double ulp_bound);

// An exact value, and how far from it a result may be before the output's own rounding.
struct Bounded {
    long double value;
    long double error = 0;     // Ignored unless the value is finite.
    bool may_overflow = false; // On the way, so that any infinity or NaN is right too.
    bool may_flush = false;    // Zero is right too.

    [[nodiscard]] Verdict judge(double result, Precision precision) const;
};

// Whether any of these intermediate values is beyond the compute type's range.
bool overflows(std::initializer_list<long double> magnitudes, lw_data_type compute);

// (log2(n) + roundings) u, the form of every relative bound over n terms.
long double relative_bound(int64_t n, int roundings, lw_data_type compute);

// A compensated sum of n terms, which holds a result to (log2(n) + 8) u times their magnitudes.
class Sum {
public:
    // `error` is what the term itself may be off by.
    void add(long double term, long double error = 0);
    // For a term that may come out infinite or NaN, whatever its size.
    void allow_overflow() { may_overflow_ = true; }

    [[nodiscard]] long double value() const { return finite_ + non_finite_; }
    [[nodiscard]] long double magnitudes() const { return magnitudes_ + std::abs(non_finite_); }
    [[nodiscard]] Bounded total(lw_data_type compute) const;
    [[nodiscard]] Bounded mean(lw_data_type compute) const;
    [[nodiscard]] Verdict judge(double result, Precision precision) const {
        return total(precision.compute).judge(result, precision);
    }

private:
    long double finite_ = 0;
    long double compensation_ = 0;
    long double magnitudes_ = 0;
    long double term_errors_ = 0;
    double non_finite_ = 0; // Kept apart, or they would turn the compensation to NaN.
    int64_t count_ = 0;
    bool may_overflow_ = false;
};

} // namespace lanewise::reference
