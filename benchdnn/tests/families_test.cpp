// Each family's check accepts results worked out by hand, and refuses any one that is a little off.
#include "reference/concat.hpp"
#include "reference/norm.hpp"
#include "reference/reduction.hpp"
#include "reference/scaled_sum.hpp"
#include "reference/select.hpp"
#include "reference/softmax.hpp"
#include "tests/tensor_of.hpp"

#include <limits>
#include <optional>

namespace lanewise::reference {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

// Each tensor is one row. One without values is left out.
using Values = std::vector<std::vector<double>>;

int64_t errors_in(const Family auto &operation, const Values &values) {
    std::vector<std::optional<Tensor>> tensors(values.size());
    std::vector<const Tensor *> slots(values.size());
    for (size_t slot = 0; slot < values.size(); ++slot)
        if (!values[slot].empty())
            slots[slot] =
                &tensors[slot].emplace(tensor_of({1, std::ssize(values[slot])}, values[slot]));
    return operation.check(slots).errors;
}

void expect_only(const Family auto &operation, Values values) {
    SCOPED_TRACE(testing::PrintToString(values));
    EXPECT_EQ(errors_in(operation, values), 0);
    for (size_t slot = operation.input_count(values.size()); slot < values.size(); ++slot) {
        for (double &value : values[slot]) {
            const double right = value;
            value = std::isfinite(right) ? right + 5e-5 * std::max(std::abs(right), 1.0) : 0;
            EXPECT_EQ(errors_in(operation, values), 1) << "slot " << slot << " with " << value;
            value = right;
        }
    }
}

TEST(Families, Select) {
    expect_only(Select{}, {{nan, -0.0, 2}, {1, nan, 3}, {7}, {1, 7, 3}});
    expect_only(Select{.backward = true}, {{1, 0, 1}, {2, 3, 4}, {6}, {0, 3, 0}});
}

TEST(Families, Reductions) {
    expect_only(Reduction{LW_REDUCTION_SUM}, {{3, -4, 7}, {6}});
    expect_only(Reduction{LW_REDUCTION_MEAN}, {{3, -4, 7}, {2}});
    expect_only(Reduction{LW_REDUCTION_MAX}, {{3, nan, 7}, {nan}});
    expect_only(Reduction{LW_REDUCTION_PRODUCT}, {{3, -4, 7}, {-84}});
    expect_only(Reduction{LW_REDUCTION_NORM_LP_MAX, 2, 1}, {{3e30, -4e30}, {5e30}});
    expect_only(Reduction{LW_REDUCTION_NORM_LP_MAX, 2, 36}, {{3, -4}, {6}});
    expect_only(Reduction{LW_REDUCTION_NORM_LP_SUM, 3, 125}, {{3, -4}, {6}});
    expect_only(Reduction{LW_REDUCTION_NORM_LP_POWER_P_MAX, 2, 1}, {{3, -inf}, {inf}});
    expect_only(Reduction{LW_REDUCTION_NORM_LP_POWER_P_SUM, 2, 1}, {{3, -4}, {26}});
    EXPECT_EQ(errors_in(Reduction{LW_REDUCTION_MIN}, {{0, -0.0, 0}, {-0.0}}), 0);
    EXPECT_EQ(errors_in(Reduction{LW_REDUCTION_MAX}, {{-0.0, 0, -0.0}, {-0.0}}), 1);
}

TEST(Families, Softmax) {
    const Softmax masking{.kind = LW_SOFTMAX, .axis = 1, .zero_masked_rows = true};
    expect_only(Softmax{LW_SOFTMAX, -1}, {{-1000, -1001, -inf}, {0.7310586, 0.2689414, 0}});
    expect_only(Softmax{LW_LOG_SOFTMAX, 1}, {{0, -1, -inf}, {-0.3132617, -1.3132617, -inf}});
    expect_only(Softmax{LW_SOFTMAX, 1}, {{-inf, -inf}, {nan, nan}});
    expect_only(masking, {{-inf, -inf}, {0, 0}});
    expect_only(masking, {{-inf, nan}, {nan, nan}});
    expect_only(Softmax{LW_SOFTMAX, 1, true}, {{0.25, 0.75}, {5, 1}, {0.75, -0.75}});
    expect_only(Softmax{LW_LOG_SOFTMAX, 1, true}, {{0, -inf}, {5, 1}, {-1, 1}});
}

// The row 0, 0, 3 has a mean of 1, a variance of 2 and a mean square of 3.
TEST(Families, Norms) {
    const std::vector<double> x{0, 0, 3}, scale{2, 4, 1}, dy{1, 1, 3};
    expect_only(Norm{LW_LAYER_NORM, 1, 2}, {x, scale, {0, 1, 2}, {-1, -1, 3}, {1}, {2}});
    expect_only(Norm{LW_RMS_NORM, 1, 1}, {x, {}, {}, {0, 0, 1.5}, {}, {3}});
    expect_only(Norm{LW_RMS_NORM, 1}, {{3e19, 1}, {}, {}, {nan, nan}, {}, {inf}});
    expect_only(Norm{LW_LAYER_NORM, 1, 0, false, true}, {x, {2}, {4}, {}, {}, {-1, -1, 0.5}});
    expect_only(Norm{LW_LAYER_NORM, 1, 2, true},
                {x, {}, {}, scale, dy, {-0.5, 0.5, 0}, {-0.5, -0.5, 3}, dy});
    expect_only(Norm{LW_RMS_NORM, 1, 1, true}, {x, {}, {3}, scale, dy, {1, 2, 0.375}, {}, {}});
    expect_only(Norm{LW_RMS_NORM, 1, 1, true, true}, {x, {}, {3}, scale, dy, {1, 2, 1.5}, {}, {}});
}

TEST(Families, ConcatSplitAndSum) {
    expect_only(Concat{1}, {{1, 2}, {3}, {1, 2, 3}});
    expect_only(Concat{-1, true}, {{1, 2, 3}, {1}, {2, 3}});
    expect_only(ScaledSum{{2, -1}}, {{1, inf}, {5, inf}, {-3, nan}});
}

TEST(Families, ABoolIsZeroOnlyWhereTheBoundReachesZero) {
    const Precision precision{LW_F32, LW_BOOL};
    EXPECT_TRUE((Bounded{1e-7, 2e-7}.judge(0, precision).ok));
    EXPECT_FALSE((Bounded{3e-7, 2e-7}.judge(0, precision).ok));
    EXPECT_FALSE(Bounded{0}.judge(1, precision).ok);
    EXPECT_TRUE(Bounded{nan}.judge(1, precision).ok);
}

} // namespace
} // namespace lanewise::reference
