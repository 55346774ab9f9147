// What the library says of its element-wise operations is what the documents promise.
#include "support/operations.h"
#include "support/trial.h"

#include <fstream>

namespace lanewise::test {
namespace {

TEST(OperationList, AgreesWithTheReference) {
    for (lw_eltwise_op op : listed_operations()) {
        const lw_eltwise_info &info = *lw_eltwise_op_info(op);
        SCOPED_TRACE(info.name);
        const reference::EltwiseJudge judge = judge_of(with_defaults(op), LW_F32);
        EXPECT_TRUE(judge.accepts(Direction::forward));
        EXPECT_EQ(info.forward_ulp, judge.ulp_bound(Direction::forward));
        EXPECT_EQ(info.backward_ulp, judge.ulp_bound(Direction::backward));
        EXPECT_EQ(info.has_backward_from_dst != 0, judge.accepts(Direction::backward_from_dst));
    }
}

// The reference goes by an operation's name, so it would not see two of them change places.
TEST(OperationList, NamesAreTheEnumerators) {
    std::ifstream file(LANEWISE_HEADER);
    const std::string header(std::istreambuf_iterator<char>(file), {});
    size_t position = header.find("LW_ENUM(lw_eltwise_op)");
    for (lw_eltwise_op op : listed_operations()) {
        constexpr std::string_view prefix = "LW_ELTWISE_";
        position = header.find(prefix, position) + prefix.size();
        std::string name;
        for (; std::isalnum(header.at(position)) || header[position] == '_'; ++position)
            name += char(std::tolower(header[position]));
        EXPECT_EQ(lw_eltwise_op_info(op)->name, name);
    }
}

TEST(OperationList, DefaultsGiveTheUsualForms) {
    const std::pair<lw_eltwise_op, Values> usual_forms[] = {
        {LW_ELTWISE_LEAKY_RELU, {0.01}},
        {LW_ELTWISE_SOFTPLUS, {1}},
        {LW_ELTWISE_ELU, {1}},
        {LW_ELTWISE_CELU, {1}},
        {LW_ELTWISE_SWISH, {1}},
        {LW_ELTWISE_HARDSIGMOID, {1.0 / 6, 0.5}},
        {LW_ELTWISE_HARDSWISH, {1.0 / 6, 0.5}},
        {LW_ELTWISE_CLIP, {0, 6}},
        {LW_ELTWISE_LINEAR, {1, 0}},
        {LW_ELTWISE_POW, {1, 2}},
    };
    for (const auto &[op, expected] : usual_forms) {
        const lw_eltwise_info *info = lw_eltwise_op_info(op);
        ASSERT_NE(info, nullptr) << op;
        Values defaults{info->default_alpha, info->default_beta};
        defaults.resize(info->parameter_count);
        EXPECT_EQ(defaults, expected) << info->name;
    }
}

TEST(OperationList, ParametersBeyondTheCountAreIgnored) {
    const Desc x = dense(LW_F32, {50});
    for (lw_eltwise_op op : listed_operations()) {
        const int count = lw_eltwise_op_info(op)->parameter_count;
        Eltwise eltwise = with_defaults(op);
        if (count < 1) eltwise.alpha = nan;
        if (count < 2) eltwise.beta = nan;
        for (const Pass &pass : passes_of(eltwise, LW_F32))
            EXPECT_TRUE(Trial(pass.problem(x, x)).fill_inputs().run().is_right());
    }
}

} // namespace
} // namespace lanewise::test
