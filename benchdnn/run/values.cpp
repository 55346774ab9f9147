#include "run/values.hpp"

#include "reference/formats.hpp"

#include <array>
#include <limits>

namespace benchdnn {

double Values::uniform() { return std::uniform_real_distribution<double>(-4, 4)(engine_); }

double Values::normal() { return normal_(engine_); }

double Values::ordinary() {
    const int draw = between(0, 31);
    if (draw == 0) return either_sign(0);
    return draw < 8 ? normal() : uniform();
}

double Values::extreme(lw_data_type type) {
    const auto format = lanewise::reference::format_of(type);
    const std::array special = {0.0,
                                1.0,
                                format.smallest(),
                                format.smallest_normal(),
                                format.largest(),
                                std::numeric_limits<double>::infinity(),
                                std::numeric_limits<double>::quiet_NaN()};
    switch (between(0, 3)) {
    case 0: return either_sign(special.at(between(0, special.size() - 1)));
    case 1: return ordinary();
    case 2: return uniform() * 32; // Past both ends of exp's range in f32.
    default:
        const int exponent = between(std::ilogb(format.smallest()), format.max_exponent);
        return std::ldexp(uniform() / 2, exponent);
    }
}

int Values::between(int low, int high) {
    return std::uniform_int_distribution<int>(low, high)(engine_);
}

double Values::either_sign(double magnitude) { return between(0, 1) == 0 ? magnitude : -magnitude; }

} // namespace benchdnn
