#include "accuracy/loops.hpp"

#ifdef __x86_64__
#define VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define VECTORISED
#endif

namespace benchdnn {
namespace {

// Unlike std::max, a single instruction. Both give `b` if `a` is NaN.
auto larger(auto a, auto b) { return a > b ? a : b; }
auto smaller(auto a, auto b) { return a < b ? a : b; }

} // namespace

VECTORISED void fill_inputs(const Run &block, float *x) {
    const Run copy = block; // Which the stores cannot change.
    for (int i = 0; i < block_size; ++i) x[i] = copy[i];
}

VECTORISED void fill_values(const Quartic &quartic, int first_position, double *values) {
    const Quartic copy = quartic;
    for (int i = 0; i < block_size; ++i) values[i] = copy(first_position + i);
}

VECTORISED void score(const double *values, const float *results, const Scale &scale,
                      float *scores) {
    // A value just above a power of two counts as below it, where the exact value may be.
    const double to_ulp = (scale.relative ? 0x1p-24 : 0x1p-23) * (1 - 0x1p-30);
    const uint64_t kept_bits = scale.relative ? INT64_MAX : std::bit_cast<uint64_t>(HUGE_VAL);
    const double least_ulp = larger(scale.least_ulp, 0x1p-149);
    const double dy = scale.dy;
    for (int i = 0; i < block_size; ++i) {
        const double value = values[i];
        const double result = results[i] * dy;
        const auto ulp = std::bit_cast<double>(std::bit_cast<uint64_t>(value * to_ulp) & kept_bits);
        const double error = smaller(std::abs(result - value) / larger(ulp, least_ulp), HUGE_VAL);
        const bool same = (result == value) | (std::isnan(result) & std::isnan(value));
        scores[i] = same ? 0 : error;
    }

    constexpr uint32_t no_zero = 1;
    const uint32_t accepted = scale.zero ? std::bit_cast<uint32_t>(*scale.zero) : no_zero;
    for (int i = 0; i < block_size; ++i) {
        const float if_zero = std::bit_cast<uint32_t>(results[i]) == accepted ? 0 : HUGE_VALF;
        scores[i] = results[i] == 0 ? if_zero : scores[i];
    }
}

// Compared as integers, because a maximum of floats is not vectorised.
VECTORISED int position_of_highest(const float *scores) {
    int highest = 0;
    for (int i = 0; i < block_size; ++i) highest = larger(highest, std::bit_cast<int>(scores[i]));
    int position = 0;
    for (int i = 0; i < block_size; ++i)
        position = larger(position, std::bit_cast<int>(scores[i]) == highest ? i : 0);
    return position;
}

} // namespace benchdnn
