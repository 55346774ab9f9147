#include "accuracy/landmarks.hpp"

#include "accuracy/mpfr.hpp"
#include "reference/formats.hpp"

#include <numbers>
#include <numeric>

namespace benchdnn {
namespace {

using lanewise::reference::Format;
using Points = std::vector<double>;

constexpr long double pi = std::numbers::pi_v<long double>;
constexpr long double ln2 = std::numbers::ln2_v<long double>;

void add_multiples(Points &points, long double unit, int count) {
    for (int k = 1; k <= count; ++k) points.push_back(static_cast<double>(k * unit));
}

// Where a logarithm's reduction changes, also for log1p, and where a square or a root leaves the
// range. Far from 1, the ends of the range and of its half stand for the rest.
void add_binade_marks(Points &points, const Format &format) {
    for (int k = format.min_exponent() - format.precision; k <= format.max_exponent; ++k) {
        const auto near = [&](int mark) { return std::abs(std::abs(k) - mark) <= 4; };
        if (std::abs(k) > 64 && !near(format.max_exponent) && !near(format.max_exponent / 2) &&
            k % 32 != 0)
            continue;
        for (const double significand : {1.0, 4.0 / 3, std::numbers::sqrt2, 1.5}) {
            const double point = std::ldexp(significand, k);
            points.push_back(point);
            if (std::abs(k) <= format.precision) points.push_back(point - 1);
        }
    }
}

void add_trigonometric_marks(Points &points, lw_data_type type) {
    add_multiples(points, pi / 4, 256);
    for (int k = 8; k < 62; ++k)
        for (int offset = -1; offset <= 2; ++offset)
            points.push_back(static_cast<double>((std::ldexp(1.0L, k) + offset) * pi / 4));

    // The closest to multiples of pi/2, and so of pi. In f32, a full sweep meets the runners-up.
    const Points closest = type == LW_F64 ? closest_to_right_angles() : Points{0x1.f37c8ap95};
    for (const double point : closest) points.insert(points.end(), {point, 2 * point});
}

// Where exp(x), exp(2x), exp2(x) and exp(x^2) overflow, stop being normal, may flush, vanish, or
// vanish beside 1.
void add_range_marks(Points &points, const Format &format) {
    const int least = -format.min_exponent();
    for (const int binades : {format.max_exponent + 1, format.max_exponent + 2, least, least - 8,
                              least - 10, least + format.precision - 1, least + format.precision,
                              format.precision, format.precision + 1, format.precision + 2}) {
        const auto x = static_cast<double>(binades * ln2);
        points.insert(points.end(), {1.0 * binades, x, x / 2, std::sqrt(x), std::sqrt(2 * x)});
    }
    points.insert(points.end(), {0, format.smallest(), format.largest(), HUGE_VAL, NAN});
}

// Arguments of a function of alpha * x or x / alpha, too.
void add_scaled(Points &points, double alpha) {
    if (alpha == 0 || std::abs(alpha) == 1) return;
    for (const double point : Points(points))
        points.insert(points.end(), {point / alpha, point * alpha});
}

// Bisects wherever the reference changes sign between neighbouring sixteenths of a binade.
void add_sign_changes(Points &points, const Subject &subject) {
    const auto negative = [&](double x) { return subject.exact(x) < 0; };
    for (const double sign : {1, -1}) {
        for (int step = -32 * 16; step < 32 * 16; ++step) {
            double inner = sign * std::exp2(step / 16.0);
            double outer = sign * std::exp2((step + 1) / 16.0);
            const bool side = negative(inner);
            if (negative(outer) == side) continue;
            while (std::nextafter(inner, outer) != outer) {
                const double middle = std::midpoint(inner, outer);
                (negative(middle) == side ? inner : outer) = middle;
            }
            points.push_back(inner);
        }
    }
}

} // namespace

std::vector<double> landmarks(const Subject &subject, double alpha, double beta) {
    const lw_data_type type = subject.type();
    const Format format = lanewise::reference::format_of(type);
    Points points;
    add_range_marks(points, format);
    add_multiples(points, ln2 / 2, 64);
    add_scaled(points, alpha);

    points.insert(points.end(),
                  {alpha, beta, beta / alpha, (1 - beta) / alpha, beta / (2 * alpha)});
    add_multiples(points, 0.125, 128);
    add_multiples(points, ln2 / 64, 256);
    add_multiples(points, ln2 * 17 / 2, format.max_exponent / 8);
    for (int k = 0; k < format.precision; ++k) points.push_back(std::ldexp(1, k) + 0.5); // Ties.
    add_binade_marks(points, format);
    add_trigonometric_marks(points, type);
    add_sign_changes(points, subject);
    return points;
}

} // namespace benchdnn
