#include "accuracy/mpfr.hpp"

#include "reference/mpfr.hpp"

#include <mpreal.h>

#include <utility>

namespace benchdnn {
namespace {

// The factor under 2^53 that brings `ratio` closest to an integer is the denominator of one of its
// continued fraction's convergents.
double best_significand(mpfr::mpreal ratio) {
    double best = 1;
    for (double previous = 0;;) {
        ratio = 1 / frac(ratio);
        const double next = floor(ratio).toDouble() * best + previous;
        if (next >= 0x1p53) return best;
        previous = std::exchange(best, next);
    }
}

} // namespace

lanewise::reference::WideType mpfr_type() { return lanewise::reference::in_mpfr; }

std::vector<double> closest_to_right_angles() {
    constexpr mpfr_prec_t precision = 1280; // Up to 971 bits are before the point.
    const mpfr::mpreal per_radian = 2 / mpfr::const_pi(precision);
    std::vector<double> points;
    for (int spacing = -52; spacing <= 971; ++spacing)
        points.push_back(std::ldexp(best_significand(ldexp(per_radian, spacing)), spacing));
    return points;
}

} // namespace benchdnn
