// An attribute takes effect where it applies, and is refused everywhere else.
#include "checks/creation.h"

namespace lanewise::test {
namespace {

using reference::Concat;
using reference::Norm;
using reference::Reduction;
using reference::ScaledSum;
using reference::Select;
using reference::Softmax;

class Attribute : public testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(lw_attr_create(&attr), LW_SUCCESS); }
    void TearDown() override { lw_attr_destroy(attr); }

    lw_attr *attr = nullptr;
    const Desc x = dense(LW_F32, {2}), one = dense(LW_F32, {});
    const Softmax softmax{LW_SOFTMAX, 0};
};

TEST_F(Attribute, ZeroMaskedRowsIsForSoftmaxAlone) {
    const Prelu prelu{LW_PRELU_ALL};
    const Norm norm{LW_LAYER_NORM, 0};
    const Norm given{.kind = LW_LAYER_NORM, .axis = 0, .given_stats = true};
    const Problem others[] = {
        {relu, {x, x}},
        {relu, {x, x, x}},
        {relu, {x, x, x}, /*from_dst=*/true},
        {prelu, {x, one, x}},
        {prelu, {x, one, x, x, one}},
        {add, {x, x, x}},
        {add, {x, x, x, x, x}},
        {Reorder{}, {x, x}},
        {Select{}, {x, x, x, x}},
        {backward_of(Select{}), {x, x, x, x}},
        {Reduction{LW_REDUCTION_SUM}, {x, x}},
        {norm, {x, x, x, x, one, one}},
        {given, {x, one, one, x, x, x}},
        {backward_of(norm), {x, one, one, x, x, x, x, x}},
        {backward_of(given), {x, one, one, x, x, x, x, x}},
        {Concat{0}, {x, x}},
        {backward_of(Concat{0}), {x, x}},
        {ScaledSum{}, {x, x}},
    };
    for (const Problem &problem : others) EXPECT_EQ(create(problem, attr), LW_SUCCESS);

    ASSERT_EQ(lw_attr_set_zero_masked_rows(attr, 2), LW_SUCCESS);
    EXPECT_EQ(create({softmax, {x, x}}, attr), LW_SUCCESS);
    EXPECT_EQ(create({backward_of(softmax), {x, x, x}}, attr), LW_SUCCESS);
    for (const Problem &problem : others)
        EXPECT_TRUE(refused(create(problem, attr), {"attr"})) << to_string(problem);

    ASSERT_EQ(lw_attr_set_zero_masked_rows(attr, 0), LW_SUCCESS);
    for (const Problem &problem : others) EXPECT_EQ(create(problem, attr), LW_SUCCESS);
}

TEST_F(Attribute, ALaterChangeDoesNotReachADescriptor) {
    lw_primitive_desc *pd = nullptr;
    ASSERT_EQ(lw_attr_set_zero_masked_rows(attr, 1), LW_SUCCESS);
    ASSERT_EQ(lw_softmax_forward_desc_create(&pd, LW_SOFTMAX, 0, &one, &one, attr), LW_SUCCESS);
    ASSERT_EQ(lw_attr_set_zero_masked_rows(attr, 0), LW_SUCCESS);

    lw_primitive *primitive = nullptr;
    ASSERT_EQ(lw_primitive_create(&primitive, pd), LW_SUCCESS);
    auto value = float(-inf);
    void *const in_place = &value;
    EXPECT_EQ(lw_primitive_execute(primitive, &in_place, 1, &in_place, 1, nullptr), LW_SUCCESS);
    EXPECT_EQ(value, 0);
    lw_primitive_destroy(primitive);
    lw_primitive_desc_destroy(pd);
}

TEST_F(Attribute, NullHandles) {
    EXPECT_TRUE(refused(lw_attr_create(nullptr), {"attr"}));
    EXPECT_TRUE(refused(lw_attr_set_zero_masked_rows(nullptr, 1), {"attr"}));
    lw_attr_destroy(nullptr);
}

} // namespace
} // namespace lanewise::test
