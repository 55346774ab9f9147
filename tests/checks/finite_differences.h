#pragma once

#include "support/trial.h"

namespace lanewise::test {

/// Holds a gradient to central differences of the sum of dy * y, where y is the first output of
/// `forward`, in f64.
void check_finite_differences(Trial &forward, size_t input, const Values &dy,
                              const Values &gradient);

} // namespace lanewise::test
