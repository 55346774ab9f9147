#pragma once

#include "support/settings.h"

#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <vector>

namespace lanewise::test {

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();

/// SplitMix64. Unlike the standard distributions, it gives a seed one meaning everywhere.
class Random {
public:
    explicit Random(uint64_t seed = 0) : state_(seed) {}

    uint64_t bits();
    /// Both ends included.
    int64_t between(int64_t low, int64_t high) { return low + int64_t(bits() % (high - low + 1)); }
    bool one_in(int count) { return bits() % count == 0; }

    template <class Range>
    auto pick(const Range &range) {
        return std::data(range)[bits() % std::size(range)];
    }
    template <class T>
    T pick(std::initializer_list<T> list) {
        return pick<std::initializer_list<T>>(list);
    }
    /// 0 to count - 1, in any order.
    std::vector<int> permutation(int count);

    /// On [-4, 4), and sometimes a zero.
    double ordinary();
    /// Mostly that, and sometimes a value that takes a kernel off its fast path.
    double eventful();
    /// Around 500, where a variance from E[x^2] - E[x]^2 cancels, and exp overflows f32.
    double far_from_zero() { return 500 + ordinary(); }
    /// Finite in f32, from binades whose squares are not.
    double wide_ranging();

private:
    uint64_t state_;
};

/// All of the cases at the usual effort, and at a lower one that share of them.
template <class Case>
std::vector<Case> scaled_sample(std::vector<Case> cases, Random random) {
    for (const int64_t kept = scaled(std::ssize(cases)); std::ssize(cases) > kept;)
        cases.erase(cases.begin() + random.between(0, std::ssize(cases) - 1));
    return cases;
}

/// Runs a test on consecutive seeds from LANEWISE_TEST_SEED, as many as `scaled(count)`. A failure
/// names its seed, and a few failures end the loop.
void for_seeds(int64_t count, const std::function<void(Random &)> &test);

} // namespace lanewise::test
