#pragma once

#include "support/operations.h"
#include "support/random.h"

#include <gtest/gtest.h>

/// Runs a suite of EachOperation, with the operation's name at the end of each test's.
#define INSTANTIATE_FOR_OPERATIONS(suite, ops)                                                     \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(ops), [](const auto &test) {               \
        return lw_eltwise_op_info(test.param)->name;                                               \
    })

namespace lanewise::test {

class EachOperation : public testing::TestWithParam<lw_eltwise_op> {
protected:
    static std::vector<Pass> usual_passes(lw_data_type type) {
        return passes_of(with_defaults(GetParam()), type);
    }

    static std::vector<Pass> awkward_passes(lw_data_type type) {
        std::vector<Pass> all;
        for (const Eltwise &eltwise : with_awkward_parameters(GetParam(), type))
            for (const Pass &pass : passes_of(eltwise, type)) all.push_back(pass);
        return scaled_sample(all, Random(4 * GetParam() + type));
    }
};

} // namespace lanewise::test
