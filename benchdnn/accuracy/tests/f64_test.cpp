#include "accuracy/landmarks.hpp"
#include "accuracy/listed.hpp"
#include "accuracy/mpfr.hpp"
#include "accuracy/tests/planted.hpp"

#include <gtest/gtest.h>

namespace benchdnn {
namespace {

TEST(Landmarks, HoldTheDoubleClosestToAMultipleOfHalfPi) {
    const std::vector<double> points = closest_to_right_angles();
    const auto distance = [](double x) {
        return std::min(std::abs(std::sin(x)), std::abs(std::cos(x)));
    };
    EXPECT_EQ(std::ranges::min(points, {}, distance), 0x1.6ac5b262ca1ffp849);
    EXPECT_LT(distance(std::ranges::max(points, {}, distance)), 0x1p-52);
}

TEST(Landmarks, HoldTheZeroOfADerivative) {
    const Subject subject = planted({LW_ELTWISE_GELU_ERF}, Direction::backward, LW_F64, no_fault);
    EXPECT_TRUE(std::ranges::any_of(landmarks(subject, 0, 0), [](double x) {
        return std::abs(x + 0.7517915246935645) < 1e-15;
    }));
}

TEST(Listed, FindsOneWrongDouble) {
    const Subject subject =
        planted({LW_ELTWISE_EXP}, Direction::forward, LW_F64, [](double x, double right) {
            return x == 0.5 ? plus_ulps(LW_F64, right, 3) : right;
        });
    const Assessment worst = judge_listed(subject, std::array{0.25, 0.5, 0.75}).worst;
    EXPECT_FALSE(worst.ok);
    EXPECT_EQ(worst.x, 0.5);
    EXPECT_NEAR(worst.ulp_error, 3, 0.5);
}

} // namespace
} // namespace benchdnn
