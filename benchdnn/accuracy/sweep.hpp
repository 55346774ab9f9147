// Examines f32 results by the billion. Vector code scores them against a stand-in for the
// reference, and the judge sees only each block's ends, its worst result, and those that may fail.
#pragma once

#include "accuracy/run.hpp"
#include "accuracy/subject.hpp"

#include <span>

namespace benchdnn {

Tally sweep(const Subject &subject, std::span<const Run> runs);

} // namespace benchdnn
