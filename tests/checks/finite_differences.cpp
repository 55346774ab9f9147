#include "checks/finite_differences.h"

#include <numeric>

namespace lanewise::test {

void check_finite_differences(Trial &forward, size_t input, const Values &dy,
                              const Values &gradient) {
    const Values point = forward.values(input);
    constexpr double step = 1e-6;
    for (int64_t k = 0; k < int64_t(point.size()); ++k) {
        double difference = 0;
        for (double side : {-1, 1}) {
            forward[input].set(k, point[k] + side * step);
            const Values y = forward.run().values(forward.problem().input_count());
            difference += side * std::inner_product(y.begin(), y.end(), dy.begin(), 0.0);
        }
        forward[input].set(k, point[k]);
        EXPECT_NEAR(gradient[k], difference / (2 * step), 1e-6)
            << "element " << k << " of input " << input << " of " << to_string(forward.problem());
    }
}

} // namespace lanewise::test
