#pragma once

#include "accuracy/subject.hpp"

#include <span>

namespace benchdnn {

// Judges the result for each of `inputs`, rounded to the subject's type.
Tally judge_listed(const Subject &subject, std::span<const double> inputs);

} // namespace benchdnn
