// Any problem gives the reference's results, whatever plan it gets.
#include "reference/rows.hpp"
#include "support/random_problem.h"
#include "support/trial.h"

namespace lanewise::test {
namespace {

bool may_share_memory(const std::optional<Desc> &a, const std::optional<Desc> &b) {
    const auto fields = [](const Desc &of) {
        return std::tuple(lw_data_type_size(of.type), of.rank, of.offset, std::to_array(of.dims),
                          std::to_array(of.strides), std::to_array(of.block_axes),
                          std::to_array(of.block_sizes));
    };
    return a && b && fields(*a) == fields(*b);
}

/// For some of the outputs, an input that it may be written over.
std::vector<std::optional<size_t>> inputs_to_overwrite(const Problem &problem, Random &random) {
    const size_t input_count = problem.input_count();
    std::vector<std::optional<size_t>> chosen;
    for (size_t output = input_count; output < problem.tensors.size(); ++output) {
        std::vector<size_t> candidates;
        for (size_t input = 0; input < input_count; ++input)
            if (may_share_memory(problem.tensors[input], problem.tensors[output]) &&
                std::ranges::count(chosen, input) == 0)
                candidates.push_back(input);
        chosen.emplace_back();
        if (!candidates.empty() && random.one_in(2)) chosen.back() = random.pick(candidates);
    }
    return chosen;
}

/// As attention does: -inf from some point of each row on, which may be its start.
void mask_rows(Tensor &scores, int axis, Random &random) {
    const int row_axis = reference::axis_from_start(axis, scores.desc().rank);
    const reference::Rows rows(scores.desc(), [&](int other) { return other == row_axis; });
    for (int64_t row = 0; row < rows.count(); ++row)
        for (int64_t k = random.one_in(4) ? 0 : random.between(0, rows.length()); k < rows.length();
             ++k)
            scores.set(rows.index(row, k), -inf);
}

void check_problem(const Problem &problem, Random &random) {
    Trial trial(problem, random.one_in(2) ? 0 : random.between(1, 31));
    // A NaN in a sum would hide the terms beside it, so most trials have none.
    const auto unusual = random.pick(
        {&Random::eventful, &Random::eventful, &Random::far_from_zero, &Random::wide_ranging});
    trial.fill_inputs(random, random.one_in(4) ? unusual : &Random::ordinary);
    const auto *softmax = std::get_if<reference::Softmax>(&problem.operation);
    if (softmax && random.one_in(3) && (!softmax->backward || softmax->kind == LW_LOG_SOFTMAX))
        mask_rows(trial[0], softmax->axis, random);

    const auto overwritten = inputs_to_overwrite(problem, random);
    EXPECT_TRUE(trial.run_over(overwritten).is_right())
        << "in place over inputs " << testing::PrintToString(overwritten);
}

void check_random_problems(int64_t count, int64_t least_elements, int64_t most_elements,
                           Problem (*draw)(Random &, int64_t) = random_problem) {
    for_seeds(count, [&](Random &random) {
        check_problem(draw(random, random.between(least_elements, most_elements)), random);
    });
}

TEST(Layouts, Tiny) { check_random_problems(7000, 1, 200); }

TEST(Layouts, Medium) { check_random_problems(3200, 200, 10'000); }

TEST(Layouts, LargeOnThreeThreads) {
    with_threads(3, [] { check_random_problems(140, 10'000, 400'000); });
}

TEST(Layouts, Slender) {
    check_random_problems(500, 4000, 16'000, slender_problem);
    with_threads(3, [] { check_random_problems(40, 16'000, 300'000, slender_problem); });
}

// As when diff_dst is the gradient of a sum: values that stand still meet those that do not.
TEST(Layouts, InputsThatAreBroadcastViews) {
    for_seeds(700, [](Random &random) {
        Problem problem = slender_problem(random, random.between(2048, 9000));
        const int from_end = int(random.between(1, 3));
        const bool shares_one = random.one_in(2);
        for (std::optional<Desc> &input : std::span(problem.tensors).first(problem.input_count()))
            for (int axis = 0; input && axis < input->rank; ++axis)
                if (random.one_in(4) || (shares_one && axis == input->rank - from_end))
                    input->strides[axis] = 0;
        EXPECT_TRUE(Trial(problem).fill_inputs(random).run().is_right());
    });
    for (int64_t channels : {2, 3, 7}) {
        const Desc x = dense(LW_F32, {4000, channels}), w = dense(LW_F32, {channels}),
                   one = strided(LW_F32, {4000, channels}, {0, 0});
        EXPECT_TRUE(
            Trial({Binary{LW_BINARY_MUL}, {x, w, one, x, w}}).fill_inputs().run().is_right());
    }
}

// Whole tiles, what is left beside and below them, and rows of tiles that are cut.
TEST(Layouts, Transposes) {
    for (const Dims &dims : {Dims{2, 16, 32}, Dims{3, 37, 21}, Dims{1, 19, 551}}) {
        for (lw_data_type from : all_types) {
            for (lw_data_type to : {from, LW_BF16}) {
                const Desc x = dense(from, dims, "acb"), plain = dense(from, dims),
                           y = dense(to, dims);
                const Desc row = dense(from, {dims[2]});
                for (const Problem &problem :
                     {Problem{Reorder{}, {x, y}}, Problem{Eltwise{LW_ELTWISE_LOG}, {x, y}},
                      Problem{Eltwise{LW_ELTWISE_SWISH, 1.5}, {x, plain, y}},
                      Problem{Binary{LW_BINARY_MUL}, {x, x, y}},
                      Problem{Binary{LW_BINARY_SUB}, {row, x, y}}})
                    EXPECT_TRUE(Trial(problem, 3).fill_inputs().run().is_right());
            }
        }
    }
}

// Short innermost axes and strides of whole pages, which take two steps or a copy of an input.
TEST(Layouts, TransposesThatTakeADetour) {
    for (lw_data_type type : all_types) {
        const Dims dims{2, 32, 64, 16};
        const Desc x = dense(type, dims, "acdb"), y = dense(type, dims, "bdca"),
                   z = dense(type, dims, "cadb");
        for (const Problem &problem :
             {Problem{Reorder{}, {x, y}}, Problem{Reorder{}, {y, x}}, Problem{add, {x, z, y}}})
            EXPECT_TRUE(Trial(problem).fill_inputs().run().is_right());
    }
}

// The padding's mask repeats along each row, and there are rows enough for several slices.
TEST(Layouts, PartialResultsOfAPatternEndWithTheResult) {
    const Desc x = dense(LW_BF16, {197, 3, 83}, "aBc16b"), y = dense(LW_BF16, {1, 3, 83}, "aBc16b");
    for (lw_reduction_op op : {LW_REDUCTION_SUM, LW_REDUCTION_MIN})
        EXPECT_TRUE(Trial({reference::Reduction{op}, {x, y}}).fill_inputs().run().is_right());
}

// The kernel for the last block writes its padding too.
TEST(Layouts, IntoPartFilledBlocks) {
    for (lw_data_type type : {LW_F32, LW_F64, LW_BF16, LW_BOOL})
        for (const char *from : {"abx", "axb"})
            for (const char *to : {"aBx16b", "aBx4b", "aBx3b"})
                for (int64_t channels : {1, 2, 7, 17}) {
                    const Dims dims{2, channels, 1051};
                    EXPECT_TRUE(Trial({Reorder{}, {dense(type, dims, from), dense(type, dims, to)}})
                                    .fill_inputs()
                                    .run()
                                    .is_right());
                }
}

// Narrow elements move in pairs, but the padding may start between two.
TEST(Layouts, CopiesOfPaddedBlocks) {
    for (lw_data_type type : {LW_BF16, LW_F16, LW_BOOL}) {
        for (int64_t channels : {2, 17, 18}) {
            const Desc x = dense(type, {2, channels, 9, 5}, "aBx16b");
            EXPECT_TRUE(Trial({Reorder{}, {x, x}}).fill_inputs().run().is_right());
        }
    }
}

// A row of several axes that merge in no tensor, each of which has an order of its own.
TEST(Layouts, NormsWhoseTensorsAllDiffer) {
    using reference::Norm;
    for_seeds(300, [](Random &random) {
        const Dims dims{random.between(50, 250), random.between(2, 30), random.between(2, 4)};
        const auto tensor_for = [&](Norm::Role role, bool /*is_input*/) {
            const Dims own(dims.begin() + Norm::is_parameter(role),
                           dims.end() - (Norm::is_statistic(role) ? 2 : 0));
            Dims strides(own.size());
            for (int64_t stride = 1; int axis : random.permutation(int(own.size()))) {
                strides[axis] = stride + random.one_in(4);
                stride = strides[axis] * own[axis];
            }
            return strided(LW_F32, own, strides);
        };
        check_problem(any_norm(random, 1, tensor_for), random);
    });
}

TEST(Layouts, EveryPairOfTags) {
    const Dims dims{3, 19, 2, 5};
    const auto tags = {"nchw",   "nhwc",    "chwn",      "nChw8c",
                       "aBx12b", "nChw16c", "ABx16a16b", "ABcd4b8a2b"};
    for (const char *in : tags) {
        for (const char *out : tags) {
            const Desc x = dense(LW_F32, dims, in), y = dense(LW_BF16, dims, out);
            const Desc w = dense(LW_F32, {1, 19, 1, 1}, out), dw = dense(LW_F32, {1, 19, 1, 1}, in);
            EXPECT_TRUE(Trial({Reorder{}, {x, y}}).fill_inputs().run().is_right());
            EXPECT_TRUE(Trial({per_channel, {x, w, y}}).fill_inputs().run().is_right());
            EXPECT_TRUE(Trial({per_channel, {x, w, y, x, dw}}).fill_inputs().run().is_right());
        }
    }
}

} // namespace
} // namespace lanewise::test
