// Estimates in cycles for each element. Only their ratios matter.
#pragma once

#include "plan/form.h"

#include <limits>

namespace lanewise::plan {

inline constexpr double unfit = std::numeric_limits<double>::infinity();

inline constexpr double call_cost = 20;
inline constexpr double phase_cost = 100;
/// Rows this long run at full speed as they are.
inline constexpr int64_t long_row = 256;

/// Sets the form's cost, which is `unfit` if it cannot reach an operand, and a bundle's order.
void estimate(const Box &box, const Work &work, const Vector &vector, Form &form);

/// If rows were endless and contiguous.
double ideal_cost(const Box &box, const Work &work, const Vector &vector);

} // namespace lanewise::plan
