#pragma once

#include "accuracy/subject.hpp"

#include <vector>

namespace benchdnn {

// The subject's zeros and poles, and the kinks, thresholds and reduction boundaries that any
// function may have, up to their sign. For f32 and f64.
std::vector<double> landmarks(const Subject &subject, double alpha, double beta);

} // namespace benchdnn
