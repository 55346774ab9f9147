// Any problem gives the reference's results, whatever plan it gets.
#include "support/random_problem.h"
#include "support/trial.h"

namespace lanewise::test {
namespace {

/// Sometimes, an input that the first or second output may be written over.
std::optional<size_t> input_to_overwrite(const Problem &problem, size_t which, Random &random) {
    const size_t input = random.between(0, int64_t(problem.input_count()) - 1);
    const size_t slot = problem.input_count() + which;
    if (slot >= problem.tensors.size() || random.one_in(3)) return std::nullopt;
    const std::optional<Desc> &output = problem.tensors[slot];
    if (!output) return std::nullopt;
    Desc desc = *problem.tensors[input];
    if (lw_data_type_size(desc.type) == lw_data_type_size(output->type)) desc.type = output->type;
    const auto fields = [](const Desc &of) {
        return std::tuple(of.type, of.rank, of.offset, std::to_array(of.dims),
                          std::to_array(of.strides), std::to_array(of.block_axes),
                          std::to_array(of.block_sizes));
    };
    return fields(desc) == fields(*output) ? std::optional(input) : std::nullopt;
}

void check_random_problem(Random &random, int64_t least_elements, int64_t most_elements) {
    const Problem problem = random_problem(random, random.between(least_elements, most_elements));
    Trial trial(problem, random.one_in(2) ? 0 : random.between(1, 31));
    // A NaN in a sum would hide the terms beside it, so most trials have none.
    trial.fill_inputs(random, random.one_in(8) ? &Random::eventful : &Random::ordinary);

    const auto first = input_to_overwrite(problem, 0, random);
    auto second = input_to_overwrite(problem, 1, random);
    if (second == first) second.reset();
    EXPECT_TRUE(trial.run_in_place(first, second).is_right())
        << "in place over inputs " << testing::PrintToString(std::pair(first, second));
}

void check_random_problems(int64_t count, int64_t least_elements, int64_t most_elements) {
    for_seeds(count,
              [&](Random &random) { check_random_problem(random, least_elements, most_elements); });
}

TEST(Layouts, Tiny) { check_random_problems(4000, 1, 200); }

TEST(Layouts, Medium) { check_random_problems(2500, 200, 10'000); }

TEST(Layouts, LargeOnThreeThreads) {
    with_threads(3, [] { check_random_problems(140, 10'000, 400'000); });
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
