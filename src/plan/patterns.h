// A way to make short rows long, and the estimates that decide when it pays.
#pragma once

#include "plan/box.h"

namespace lanewise::plan {

/// The first `axes` axes, repeated along the next one, taken as one long row.
///
/// Three channels last, say, become rows of 96 elements against 32 copies of the three slopes.
/// Every operand must be one of the kinds below over the pattern and its repeat axis.
struct Pattern {
    enum Kind : uint8_t {
        flat,      ///< It runs straight through.
        uniform,   ///< One element serves all of it.
        periodic,  ///< It repeats, so an expanded copy stands in for it.
        stretched, ///< It has one element for each repeat, so a vector of them serves a row.
    };

    size_t axes = 0;
    int64_t repeats = 1;
    std::array<Kind, max_operands> kinds{};

    bool stretches() const { return std::ranges::find(kinds, stretched) != kinds.end(); }
};

/// The best pattern, if it costs fewer cycles for each element than `excess`, beyond streaming it.
std::optional<Pattern> choose_pattern(const Box &box, DataType compute_type, int lanes,
                                      double excess);

} // namespace lanewise::plan
