// Which inputs are examined. They are the same for every function, and on every run.
#pragma once

#include "accuracy/run.hpp"

#include <lanewise/lanewise.h>

#include <span>
#include <vector>

namespace benchdnn {

// Of bf16 or f16, by bit pattern.
std::span<const double> all_values16(lw_data_type type);

// Every `stride`th bit pattern. The last run may wrap around.
std::vector<Run> f32_runs(uint32_t stride);

// Each of the points and its negative, with the nearest numbers of `type` on both sides, and
// others at every scale of distance.
std::vector<double> neighbourhoods(std::span<const double> points, lw_data_type type, int seed);

// Over a million, from every binade. Each seed gives others.
std::vector<double> f64_samples(int seed);

} // namespace benchdnn
