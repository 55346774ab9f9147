// What f64 needs of MPFR. In a build without it, both functions throw Skip.
#pragma once

#include "reference/functions.hpp"

#include <vector>

namespace benchdnn {

lanewise::reference::WideType mpfr_type();

// For each binade from 1 up, the double that is closest to a multiple of pi/2 among those with that
// spacing. Reducing these cancels the most bits.
std::vector<double> closest_to_right_angles();

} // namespace benchdnn
