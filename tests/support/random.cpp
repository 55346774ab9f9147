#include "support/random.h"

#include <cmath>
#include <gtest/gtest.h>

namespace lanewise::test {

uint64_t Random::bits() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

std::vector<int> Random::permutation(int count) {
    std::vector<int> order;
    for (int next = 0; next < count; ++next) order.insert(order.begin() + between(0, next), next);
    return order;
}

double Random::ordinary() { return one_in(64) ? 0 : double(int64_t(bits())) * 0x1p-61; }

double Random::eventful() {
    if (!one_in(24)) return ordinary();
    return pick({1, -1}) * pick({0.0, inf, nan, 1e-39, 1e-6, 12.0, 88.5, 100.0, 6e4, 3e38});
}

double Random::wide_ranging() {
    const double significand = ordinary();
    return std::ldexp(significand, int(between(-80, 66)));
}

void for_seeds(int64_t count, const std::function<void(Random &)> &test) {
    const auto &result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    const uint64_t first = first_seed(), last = first + scaled(count);
    for (uint64_t seed = first; seed < last && result.total_part_count() < 5; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        EXPECT_NO_THROW(test(random));
    }
}

} // namespace lanewise::test
