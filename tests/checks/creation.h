#pragma once

#include "support/trial.h"

namespace lanewise::test {

/// The status of a create call. One that fails must leave its output alone.
inline lw_status create(const Problem &problem, const lw_attr *attr = nullptr) {
    int somewhere = 0;
    auto *const before = reinterpret_cast<lw_primitive_desc *>(&somewhere);
    lw_primitive_desc *pd = before;
    const lw_status status = problem.create(&pd, attr);
    if (status == LW_SUCCESS)
        lw_primitive_desc_destroy(pd);
    else
        EXPECT_EQ(pd, before);
    return status;
}

template <class Operation>
Operation backward_of(Operation operation) {
    operation.backward = true;
    return operation;
}

/// The problem with one tensor replaced, or left out.
inline Problem with_tensor(Problem problem, size_t slot, const std::optional<Desc> &desc) {
    problem.tensors[slot] = desc;
    return problem;
}

} // namespace lanewise::test
