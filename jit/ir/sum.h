#pragma once

#include "jit/ir/value.h"

namespace lanewise::jit {

/// A running total, with the rounding errors that it has made so far.
struct Compensated {
    Value sum;
    Value error;

    /// Knuth's two-sum, which finds the error of the addition exactly.
    Compensated plus(Value term) const;
    /// The total, rounded once. Infinite and NaN sums stand as they are.
    Value total() const;
};

/// The sum of all lanes, taken pairwise, in every lane.
Value sum_of_lanes(Value value);

/// The sums of a stage's values along the row, one for each lane.
///
/// A lane adds the terms of a run in order, and runs meet in a compensated total. A term so passes
/// through at most `run` roundings, however long the row, and the order depends on the row's length
/// alone. A stage without runs is one plain run.
class RowSum {
public:
    /// Call in the body of `stage`.
    RowSum(Value term, const Stage &stage);
    /// Each lane's own total. Call after the stage has ended.
    Value lane_totals() const;

private:
    Compensated runs() const;

    Builder &builder_;
    int run_;
    int sum_ = -1;
    int error_ = -1;
};

} // namespace lanewise::jit
