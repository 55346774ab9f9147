// The operations to test, from the library's lists, and their parameters.
#pragma once

#include "support/primitive.h"

namespace lanewise::test {

std::vector<lw_eltwise_op> listed_operations(int least_parameters = 0);
Eltwise with_defaults(lw_eltwise_op op);
/// Every listed operation with its default parameters, and again with others if it has any.
std::vector<Eltwise> all_operations();

/// The reference for tensors that are all of this type.
reference::EltwiseJudge judge_of(const Eltwise &eltwise, lw_data_type type);

/// An operation with its parameters, in one direction.
struct Pass {
    Eltwise eltwise;
    Direction direction;

    /// The first tensor is `x`, and the others are `rest`.
    Problem problem(const Desc &x, const Desc &rest) const;
    /// What creating it must return, for tensors that are all of this type.
    lw_status expected_status(lw_data_type type) const;
};

/// Each direction that the operation has with these parameters.
std::vector<Pass> passes_of(const Eltwise &eltwise, lw_data_type type);

/// Negative, zero, tiny, huge and non-finite parameters, whether or not the operation takes them.
std::vector<Eltwise> with_awkward_parameters(lw_eltwise_op op, lw_data_type type);

std::vector<Binary> binary_operations();

} // namespace lanewise::test
