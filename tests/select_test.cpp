// Select and its gradients give the results that are written out here.
#include "checks/creation.h"
#include "checks/finite_differences.h"

namespace lanewise::test {
namespace {

using reference::Select;

constexpr Select forward{}, backward{.backward = true};

TEST(Select, AnyConditionButZeroHolds) {
    for (lw_data_type condition_type : all_types) {
        const double tiny = reference::format_of(condition_type).smallest();
        for (lw_data_type type : all_types) {
            const Desc x = dense(type, {6});
            Trial trial({forward, {dense(condition_type, {6}), x, x, x}});
            trial.fill(0, {0, -0.0, nan, tiny, -inf, -1}).fill(1, {3}).fill(2, {4});
            EXPECT_EQ(trial.run().values(3), (Values{4, 4, 3, 3, 3, 3}));
        }
    }
}

TEST(Select, TheOtherSideHasNoEffect) {
    for (lw_data_type type : all_types) {
        const double tiny = reference::format_of(type).smallest();
        const Desc x = dense(type, {6});
        Trial trial({forward, {dense(LW_BOOL, {6}), x, x, x}});
        trial.fill(0, {1, 0}).fill(1, {-0.0, nan, tiny, inf, nan, 1});
        trial.fill(2, {nan, -0.0, inf, -tiny, 1, -inf});
        EXPECT_TRUE(same_bits(trial.run().values(3), {-0.0, -0.0, tiny, -tiny, nan, -inf}));
    }
}

// By way of f32, the value would land on a tie and go down to 1.
TEST(Select, TheChosenValueIsRoundedOnce) {
    const Desc wide = dense(LW_F64, {2}), narrow = dense(LW_BF16, {2});
    Trial trial({forward, {narrow, wide, narrow, narrow}});
    trial.fill(0, {1, 0}).fill(1, {1 + 0x1p-8 + 0x1p-40}).fill(2, {5});
    EXPECT_EQ(trial.run().values(3), (Values{1 + 0x1p-7, 5}));
}

TEST(Select, AllThreeBroadcast) {
    Trial trial({forward,
                 {dense(LW_BOOL, {2, 1, 1}), dense(LW_F32, {2, 1}), dense(LW_F16, {3}),
                  dense(LW_F32, {2, 2, 3})}});
    trial.fill(0, {1, 0}).fill(1, {1, 2}).fill(2, {7, 8, 9});
    EXPECT_EQ(trial.run().values(3), (Values{1, 1, 1, 2, 2, 2, 7, 8, 9, 7, 8, 9}));
}

TEST(Select, InPlaceOverEachInput) {
    const Desc x = dense(LW_F32, {3});
    Trial trial({forward, {x, x, x, x}});
    trial.fill(0, {1, 0, 1}).fill(1, {0, 2, 3}).fill(2, {4, 5, 6});
    for (size_t input : {0, 1, 2})
        EXPECT_EQ(trial.run_in_place(input).values(3), (Values{0, 5, 3}));
}

TEST(Select, TheOperandNotChosenGetsPositiveZero) {
    for (lw_data_type type : all_types) {
        const Desc x = dense(type, {4});
        Trial trial({backward, {dense(LW_BOOL, {4}), x, x, x}});
        trial.fill(0, {1, 0}).fill(1, {-2, -inf, nan, -3});
        for (const std::optional<size_t> over : {std::optional<size_t>(), {1}}) {
            EXPECT_TRUE(same_bits(trial.run_in_place(over).values(2), {-2, 0, nan, 0}));
            EXPECT_TRUE(same_bits(trial.values(3), {0, -inf, 0, -3}));
        }
    }
}

TEST(Select, EitherGradientAloneIsSummedToItsShape) {
    const Desc condition = dense(LW_BOOL, {2}), dy = dense(LW_BF16, {1600, 2});
    Trial first({backward, {condition, dy, dense(LW_BF16, {2}), {}}});
    Trial second({backward, {condition, dy, {}, dense(LW_BF16, {})}});
    EXPECT_EQ(first.fill(0, {1, 0}).fill(1, {1, nan}).run().values(2), (Values{1600, 0}));
    EXPECT_EQ(second.fill(0, {1, 0}).fill(1, {inf, 2}).run().values(3), Values{3200});
}

TEST(Select, GradientsMatchFiniteDifferences) {
    const Dims full{2, 3, 4};
    for (const auto &[condition_dims, first, second] :
         {std::array<Dims, 3>{full, full, full}, {{{3, 1}, {4}, {2, 1, 1}}}, {full, {}, {3, 4}}}) {
        const Desc condition = dense(LW_BOOL, condition_dims), y = dense(LW_F64, full);
        const Desc a = dense(LW_F64, first), b = dense(LW_F64, second);
        Trial select({forward, {condition, a, b, y}}), gradients({backward, {condition, y, a, b}});
        for (Trial *trial : {&select, &gradients})
            trial->fill_inputs().fill(0, {1, 0, 0, 1, 1}).run();
        for (size_t input : {1, 2})
            check_finite_differences(select, input, gradients.values(1),
                                     gradients.values(1 + input));
    }
}

TEST(Select, EmptyTensors) {
    const Desc empty = dense(LW_F32, {0, 3}), row = dense(LW_F32, {3});
    EXPECT_EQ(Primitive({forward, {empty, empty, empty, empty}}).try_execute(Pointers(4)),
              LW_SUCCESS);
    EXPECT_EQ(Trial({backward, {row, empty, row, empty}}).run().values(2), Values(3, 0));
}

TEST(Select, Refusals) {
    const Desc x = dense(LW_F32, {2, 3}), row = dense(LW_F32, {3}), misfit = dense(LW_F32, {2});
    const Problem select{forward, {x, x, x, x}}, gradients{backward, {x, x, x, x}};
    for (size_t slot = 0; const char *name : {"condition", "src0", "src1", "dst"}) {
        EXPECT_TRUE(refused(create(with_tensor(select, slot, misfit)), {name}));
        EXPECT_TRUE(refused(create(with_tensor(select, slot++, {})), {name}));
    }
    for (size_t slot = 0; const char *name : {"condition", "diff_dst", "diff_src0", "diff_src1"})
        EXPECT_TRUE(refused(create(with_tensor(gradients, slot++, misfit)), {name}));
    EXPECT_TRUE(refused(create({forward, {row, row, row, x}}), {"dst"}));
    EXPECT_TRUE(refused(create({backward, {x, row, row, row}}), {"condition"}));
    EXPECT_TRUE(refused(create({backward, {row, row, row, x}}), {"diff_src1"}));
    EXPECT_TRUE(refused(create({backward, {{}, x, x, x}}), {"condition"}));
    EXPECT_TRUE(refused(create({backward, {x, {}, x, x}}), {"diff_dst"}));
    EXPECT_TRUE(refused(create({backward, {x, x, {}, {}}}), {"diff_src0", "diff_src1"}));
}

} // namespace
} // namespace lanewise::test
