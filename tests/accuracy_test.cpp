// Every listed operation keeps its bound over the whole range of each type, in each direction.
#include "support/each_operation.h"
#include "support/sweep.h"
#include "support/trial.h"

namespace lanewise::test {
namespace {

void check(const Pass &pass, lw_data_type in, lw_data_type out, const Patterns &inputs) {
    const Dims dims{int64_t(inputs.size())};
    Trial trial(pass.problem(dense(in, dims), dense(out, dims)));
    // None is zero, which would hide the derivative.
    if (pass.direction != Direction::forward) trial.fill(1, {1, -1.5, 0.3, 1, 117, -0.007, 1.99});
    EXPECT_TRUE(trial.fill_bits(0, inputs).run().is_right());
}

void check_16_bit_inputs(std::vector<Pass> (*passes)(lw_data_type), int64_t count) {
    for (lw_data_type type : {LW_BF16, LW_F16}) {
        const Patterns inputs = strided_patterns(type, count);
        for (const Pass &pass : passes(type)) check(pass, type, type, inputs);
    }
}

void check_sweeps(const std::vector<Pass> &passes, lw_data_type in, lw_data_type out,
                  int64_t count) {
    for (const Pass &pass : passes) check(pass, in, out, sweep(pass.eltwise, in, scaled(count)));
}

/// Each special value as the first input, against each as diff_dst.
void check_special_values(const Pass &pass, lw_data_type type) {
    const reference::Format format = reference::format_of(type);
    Values special{nan};
    for (double size : {0.0, format.smallest(), 0.5, 1.0, 3.0, 20.0, 95.0, format.largest(), inf})
        special.insert(special.end(), {size, -size});
    Values rows;
    for (double value : special) rows.insert(rows.end(), special.size(), value);

    const Desc x = dense(type, {int64_t(rows.size())});
    Trial trial(pass.problem(x, x));
    if (pass.direction != Direction::forward) trial.fill(1, rows);
    EXPECT_TRUE(trial.fill(0, special).run().is_right());
}

class Accuracy : public EachOperation {};

TEST_P(Accuracy, Every16BitInput) { check_16_bit_inputs(usual_passes, 1 << 16); }

TEST_P(Accuracy, F32Sweep) { check_sweeps(usual_passes(LW_F32), LW_F32, LW_F32, 100'000); }

TEST_P(Accuracy, F64Sweep) { check_sweeps(usual_passes(LW_F64), LW_F64, LW_F64, 30'000); }

TEST_P(Accuracy, EveryPairOfSpecialValues) {
    for (lw_data_type type : all_types)
        for (const auto passes : {usual_passes, awkward_passes})
            for (const Pass &pass : passes(type)) check_special_values(pass, type);
}

TEST_P(Accuracy, MixedTypes) {
    std::vector<std::pair<lw_data_type, lw_data_type>> pairs;
    for (lw_data_type in : all_types)
        for (lw_data_type out : all_types)
            if (in != out) pairs.emplace_back(in, out);
    for (const auto &[in, out] : scaled_sample(pairs, Random(GetParam())))
        check_sweeps(usual_passes(in), in, out, in == LW_F32 && out != LW_F64 ? 10'000 : 1000);
}

INSTANTIATE_FOR_OPERATIONS(Accuracy, listed_operations());

class AwkwardParameters : public EachOperation {};

TEST_P(AwkwardParameters, Every16BitInput) { check_16_bit_inputs(awkward_passes, scaled(1 << 16)); }

TEST_P(AwkwardParameters, F32Sweep) {
    check_sweeps(awkward_passes(LW_F32), LW_F32, LW_F32, 12'000);
}

TEST_P(AwkwardParameters, F64Sweep) { check_sweeps(awkward_passes(LW_F64), LW_F64, LW_F64, 5000); }

INSTANTIATE_FOR_OPERATIONS(AwkwardParameters, listed_operations(/*least_parameters=*/1));

} // namespace
} // namespace lanewise::test
