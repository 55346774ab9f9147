#include "support/sweep.h"

#include "support/random.h"
#include "support/settings.h"

#include <numbers>

namespace lanewise::test {
namespace {

using reference::Format;
using reference::format_of;
using std::numbers::ln2, std::numbers::pi, std::numbers::sqrt2;

uint64_t all_ones(lw_data_type type) { return UINT64_MAX >> (64 - 8 * format_of(type).bytes); }

uint64_t pattern_of(lw_data_type type, double value) {
    uint64_t pattern = 0;
    reference::store(type, &pattern, value);
    return pattern;
}

/// Up to their sign.
std::vector<double> edges(const Eltwise &eltwise, const Format &format) {
    const auto [op, alpha, beta] = eltwise;
    std::vector<double> all{0, inf, nan, format.smallest(), format.largest()};
    // Kinks, ties, and the ends of argument reductions.
    all.insert(all.end(), {0.5, 1, 1.5, 2, 2.5, 3, sqrt2, sqrt2 / 2, pi / 4, pi / 2, pi, 65520});
    all.insert(all.end(), {alpha, beta, beta / alpha, (1 - beta) / alpha});
    // Of all f32 and all f64 numbers, the closest to a multiple of pi/2.
    all.insert(all.end(), {0x1.f37c8ap95, 0x1.6ac5b262ca1ffp849});
    // Where x, its square, its reciprocal or an exponential leaves a range or vanishes beside 1.
    for (int binades : {format.precision - 1, format.precision, 31, -format.min_exponent(),
                        format.max_exponent + 1, format.max_exponent + 2,
                        format.precision - format.min_exponent()}) {
        const double power = std::exp2(binades / 2.0);
        all.insert(all.end(), {1.0 * binades, binades * ln2, std::ldexp(1, binades),
                               std::ldexp(1, -binades), power, 1 / power});
    }
    return all;
}

/// Most patterns are huge or tiny, and most of the work is between, wherever the parameters put it.
double busy_value(const Eltwise &eltwise, const Format &format, Random &random) {
    const auto [op, alpha, beta] = eltwise;
    const double reach = 0.19 * format.max_exponent; // Takes exp just past both ends of its range.
    const double x = random.ordinary() * random.pick({0.25, 1.0, 1.0, 6.0, reach});
    if (random.one_in(8)) return std::ldexp(x, int(random.between(-30, 30)));
    if (random.one_in(8)) return 1 + std::ldexp(x, -int(random.between(0, format.precision)));
    if (lw_eltwise_op_info(op)->parameter_count == 0) return x;
    if (op == LW_ELTWISE_POW) return random.pick({x, std::copysign(std::exp(x / beta), x), 1 / x});
    return random.pick({x, x / alpha, x / alpha, x * alpha});
}

} // namespace

Patterns strided_patterns(lw_data_type type, int64_t count) {
    const uint64_t last = all_ones(type), stride = last / count | 1;
    Patterns patterns(last / stride + 1);
    for (uint64_t index = 0; uint64_t & pattern : patterns) pattern = stride * index++;
    return patterns;
}

Patterns sweep(const Eltwise &eltwise, lw_data_type type, int64_t count) {
    const Format format = format_of(type);
    const int64_t half = (count + 1) / 2;
    Patterns patterns = strided_patterns(type, half);
    Random random(first_seed());
    for (int64_t left = half; left > 0; --left)
        patterns.push_back(pattern_of(type, busy_value(eltwise, format, random)));
    for (double edge : edges(eltwise, format))
        for (double value : {edge, -edge})
            for (int distance = -2; distance <= 2; ++distance)
                patterns.push_back((pattern_of(type, value) + distance) & all_ones(type));

    std::ranges::sort(patterns);
    patterns.erase(std::unique(patterns.begin(), patterns.end()), patterns.end());
    return patterns;
}

} // namespace lanewise::test
