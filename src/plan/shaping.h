// Two ways to make short rows long, and the estimate that decides when they pay.
#pragma once

#include "plan/box.h"

namespace lanewise::plan {

/// The first `axes` axes, repeated along the next one, taken as one long row.
///
/// Three channels last, say, become rows of 96 elements against 32 copies of the three slopes.
/// Every operand must be one of the three kinds below over the pattern and its repeat axis.
struct Pattern {
    enum Kind : uint8_t {
        flat,     ///< It runs straight through.
        uniform,  ///< One element serves all of it.
        periodic, ///< It repeats, so an expanded copy stands in for it.
    };

    size_t axes = 0;
    int64_t repeats = 1;
    std::array<Kind, max_operands> kinds{};
};

/// The best pattern, if it beats plain rows. A widened box always has one.
std::optional<Pattern> choose_pattern(Box &box, int lanes);

/// Moves to the front the axis along which vectors are cheapest, if need be with strided lanes.
void choose_vector_axis(Box &box, int lanes);

} // namespace lanewise::plan
