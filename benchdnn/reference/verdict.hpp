// The three ways in which docs/numerics.md bounds one result.
#pragma once

#include <lanewise/lanewise.h>

#include <cstdint>

namespace lanewise::reference {

struct Verdict {
    bool ok;
    double expected;
    double ulp_error;     // In the output type. Infinite where only one of the two is NaN.
    bool excused = false; // Beyond the ULP bound, but within an allowance.
};

struct Precision {
    lw_data_type compute;
    lw_data_type output;
};

// `value`, rounded to the compute type and then to the output type, to the sign of a zero.
Verdict judge_exact(double value, double result, Precision precision);

// Within `ulp_bound` (under 1 ULP in a 16-bit type) or within `allowance`, whichever is larger.
// Real is double or long double.
template <class Real>
Verdict judge_approximate(Real exact, double result, lw_data_type output, double ulp_bound,
                          Real allowance);

// A compensated sum of n terms, which holds a result to (log2(n) + 8) u times their magnitudes.
class Sum {
public:
    void add(long double term);
    [[nodiscard]] Verdict judge(double result, Precision precision) const;

private:
    long double finite_ = 0;
    long double compensation_ = 0;
    long double magnitudes_ = 0;
    double non_finite_ = 0; // Kept apart, or they would turn the compensation to NaN.
    int64_t count_ = 0;
};

} // namespace lanewise::reference
