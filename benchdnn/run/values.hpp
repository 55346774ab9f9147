#pragma once

#include <lanewise/lanewise.h>

#include <random>

namespace benchdnn {

// Input values. The seed is fixed, so that a repro line gives the same ones again.
class Values {
public:
    // On [-4, 4].
    double uniform();
    // With deviation 10.
    double normal();
    // Mostly one of those two, and sometimes a zero.
    double ordinary();
    // From every binade of `type`, subnormals included, and its special values.
    double extreme(lw_data_type type);

private:
    int between(int low, int high);
    double either_sign(double magnitude);

    std::mt19937_64 engine_;
    std::normal_distribution<double> normal_{0, 10};
};

} // namespace benchdnn
