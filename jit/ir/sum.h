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

/// The sum of a stage's values along the row.
///
/// Each lane adds the terms of a run in order, runs meet in a compensated total, and lanes meet
/// pairwise. A term so passes through at most run + log2(lanes) roundings, however long the row,
/// and the order depends on the row's length alone. A stage without runs is one plain run.
class RowSum {
public:
    /// Call in the body of `stage`.
    RowSum(Value term, const Stage &stage);
    /// The total in every lane. Call after the stage has ended.
    Value total() const;

private:
    Compensated runs() const;

    Builder &builder_;
    int run_;
    int sum_ = -1;
    int error_ = -1;
};

} // namespace lanewise::jit
