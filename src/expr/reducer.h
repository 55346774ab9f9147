#pragma once

#include "expr/step.h"
#include "jit/ir/fold.h"

namespace lanewise::expr {

/// `held` joined with one more term.
Value joined(Combine combine, Value held, Value term);

/// The reductions of one kernel: over the positions of a step, then its steps, and then its lanes,
/// as far as the StepShape says.
class Reducer {
public:
    struct Pending {
        Combine combine;
        Vectors partials; ///< For each group of positions that share a result.
        std::vector<jit::RowFold> folds;
    };

    Reducer(jit::Builder &builder, const Step &step, const StepShape &shape);

    void begin_stage(bool has_sum) const;
    /// Call in the body.
    Pending start(Combine combine, const Values &values) const;
    /// The result for each position. If steps are reduced, call when the stage has ended.
    Values finish(Pending pending) const;

private:
    int group_of(int position) const;

    jit::Builder &builder_;
    const Step &step_;
    const StepShape &shape_;
    PerBundleAxis group_weights_{};
    int groups_ = 1;
    int ways_; ///< Of each group, along the row.
};

} // namespace lanewise::expr
