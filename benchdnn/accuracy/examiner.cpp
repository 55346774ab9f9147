#include "accuracy/examiner.hpp"

namespace benchdnn {
namespace {

using namespace lanewise::reference;

// Enough for every significand of a 16-bit type.
constexpr int most_candidates = 1024;

double significand(double value) { return std::scalbn(std::abs(value), -std::ilogb(value)); }

// In the ULP of a product just under a power of two.
double relative_error(const Assessment &assessment) {
    return assessment.ulp_error * 2 / significand(assessment.expected);
}

// An error that counts comes before any that is allowed.
bool less_accurate(const Assessment &a, const Assessment &b) {
    return a.allowed != b.allowed ? b.allowed : relative_error(a) > relative_error(b);
}

// Where the derivative alone is 0 or overflows, no dy tells more.
bool depends_on_dy(const Assessment &assessment, lw_data_type type) {
    return assessment.expected != 0 &&
           std::isfinite(round_to(compute_type({type}), assessment.expected));
}

// The dy that takes the product to a power of two, under which an ULP is relatively smallest. The
// power is 2 if the type allows, so that a subnormal derivative shows all its bits.
double dy_limit(double slope, const Format &format) {
    const int reach = format.max_exponent - 2;
    return std::ldexp(2 / significand(slope), std::clamp(-std::ilogb(slope), -reach, reach));
}

// How many numbers below the largest dy a candidate is. They span a binade, densest at its top.
uint64_t steps_down(int candidate, int count, int64_t binade_size) {
    const double share = 1.0 * candidate / count;
    const double cube = share * share * share;
    return candidate + static_cast<int64_t>(cube * cube * (binade_size - count));
}

} // namespace

Assessment Examiner::examine(const Sample &sample) {
    const Assessment assessment = record(sample);
    if (!subject_.backward() || !depends_on_dy(assessment, subject_.type())) return assessment;
    if (!least_accurate_ || less_accurate(assessment, *least_accurate_))
        least_accurate_ = assessment;
    const bool may_fail = assessment.counted_error() > 0 &&
                          relative_error(assessment) + most_added_by_dy > subject_.bound();
    if (may_fail && worst_.ok) try_hardest_dy();
    return assessment;
}

void Examiner::try_hardest_dy() {
    if (least_accurate_) record(with_hardest_dy(*least_accurate_));
    least_accurate_.reset();
}

Assessment Examiner::record(const Sample &sample) {
    Assessment assessment = subject_.assess(sample);
    if (assessment.worse_than(worst_)) assessment = subject_.confirm(sample);
    if (assessment.worse_than(worst_)) worst_ = assessment;
    return assessment;
}

Sample Examiner::with_hardest_dy(const Assessment &at_unit_dy) {
    const Format format = format_of(subject_.type());
    const int64_t binade_size = int64_t{1} << (format.precision - 1);
    const int count = std::min<int64_t>(binade_size, most_candidates);
    const double x = at_unit_dy.x;
    const double slope = subject_.exact(x);

    x_.set(0, x);
    const double limit = dy_limit(slope, format);
    dy_.set(0, -at_unit_dy.dy * limit);
    const uint64_t x_bits = x_.bits(0);
    const uint64_t dy_bits = dy_.bits(0) - (std::abs(dy_.get(0)) < limit ? 0 : 1);
    for (int i = 0; i < count; ++i) {
        x_.set_bits(i, x_bits);
        dy_.set_bits(i, dy_bits - steps_down(i, count, binade_size));
    }
    subject_.execute(x_.data(), dy_.data(), results_.data());

    // The products share a binade, so distances rank them, but in f64 only the judge can tell
    // those.
    Sample hardest;
    double largest = -1;
    for (int i = 0; i < count && !std::isnan(largest); ++i) {
        const Sample sample = {x, dy_.get(i), results_.get(i)};
        const double error = subject_.type() == LW_F64
                                 ? subject_.assess(sample).ulp_error
                                 : std::abs(sample.result - sample.dy * slope);
        if (error <= largest) continue;
        hardest = sample;
        largest = error;
    }
    return hardest;
}

} // namespace benchdnn
