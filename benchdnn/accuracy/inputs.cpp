#include "accuracy/inputs.hpp"

#include "reference/formats.hpp"

#include <random>

namespace benchdnn {
namespace {

using namespace lanewise::reference;

// In [1, 2). The standard's distributions differ between libraries.
double random_significand(std::mt19937_64 &random) {
    return 1 + static_cast<double>(random() >> 12) * 0x1p-52;
}

void add_both_signs(std::vector<double> &inputs, double x) { inputs.insert(inputs.end(), {x, -x}); }

std::vector<double> decode_all(lw_data_type type) {
    std::vector<double> values(1 << 16);
    for (size_t bits = 0; bits < values.size(); ++bits) values[bits] = from_bits16(type, bits);
    return values;
}

} // namespace

std::span<const double> all_values16(lw_data_type type) {
    static const std::vector<double> bf16 = decode_all(LW_BF16);
    static const std::vector<double> f16 = decode_all(LW_F16);
    return type == LW_BF16 ? bf16 : f16;
}

std::vector<Run> f32_runs(uint32_t stride) {
    constexpr int count = 64 * block_size;
    std::vector<Run> runs;
    for (uint64_t first = 0; first <= UINT32_MAX; first += uint64_t{stride} * count)
        runs.push_back({static_cast<uint32_t>(first), stride, count});
    return runs;
}

std::vector<double> neighbourhoods(std::span<const double> points, lw_data_type type, int seed) {
    constexpr int nearest = 4;
    const Format format = format_of(type);
    std::mt19937_64 random(seed);
    std::vector<double> inputs;
    for (const double point : points) {
        const double centre = round_to(type, point);
        const auto add_pair = [&](double ulps) {
            add_both_signs(inputs, centre + ulps * format.ulp(centre));
            add_both_signs(inputs, centre - ulps * format.ulp(centre));
        };
        add_both_signs(inputs, centre);
        add_pair(0.5); // Below a power of two, the numbers are twice as dense.
        for (int ulps = 1; ulps <= nearest; ++ulps) add_pair(ulps);
        for (int scale = 2 + seed % 2; scale < format.precision - 4; scale += 2)
            add_pair(std::ldexp(random_significand(random), scale));
    }
    return inputs;
}

std::vector<double> f64_samples(int seed) {
    std::mt19937_64 random(seed);
    std::vector<double> inputs;
    for (int exponent = -1074; exponent <= 1023; ++exponent) {
        // Shortcuts for small and large arguments begin within a precision's worth of binades.
        const int count = std::abs(exponent) <= 10 ? 16384 : std::abs(exponent) <= 64 ? 1024 : 64;
        for (int i = 0; i < count; ++i)
            add_both_signs(inputs, std::ldexp(random_significand(random), exponent));
    }
    return inputs;
}

} // namespace benchdnn
