// Layer and RMS norms and their gradients give the results that are worked out here.
#include "checks/creation.h"
#include "checks/exact.h"
#include "checks/finite_differences.h"

namespace lanewise::test {
namespace {

using reference::Norm;

constexpr std::array kinds{LW_LAYER_NORM, LW_RMS_NORM};
const Dims row_lengths{2, 3, 10, 33, 129, 768, 5000};

size_t slot_of(const Problem &problem, Norm::Role role) {
    const auto roles = std::get<Norm>(problem.operation).roles();
    return std::ranges::find(roles, role) - roles.begin();
}

/// With every tensor that the call takes, but for those left out.
Problem problem_of(const Norm &norm, const Desc &x, const std::vector<Norm::Role> &left_out = {}) {
    const Dims dims = dims_of(x);
    const auto row_start = dims.begin() + (norm.axis + x.rank) % x.rank;
    Problem problem{norm, {}};
    for (Norm::Role role : norm.roles()) {
        std::optional<Desc> &desc = problem.tensors.emplace_back(x);
        if (Norm::is_statistic(role)) desc = dense(x.type, Dims(dims.begin(), row_start));
        if (Norm::is_parameter(role)) desc = dense(x.type, Dims(row_start, dims.end()));
        const bool kind_lacks_it = role == Norm::mean && norm.kind == LW_RMS_NORM;
        if (kind_lacks_it || std::ranges::count(left_out, role) > 0) desc.reset();
    }
    return problem;
}

/// A trial whose tensors go by their roles. Its inputs start as ordinary values.
class NormTrial : public Trial {
public:
    NormTrial(const Norm &norm, const Desc &x, const std::vector<Norm::Role> &left_out = {})
        : Trial(problem_of(norm, x, left_out)) {
        fill_inputs();
    }

    size_t slot(Norm::Role role) const { return slot_of(problem(), role); }
    bool has(Norm::Role role) const {
        return slot(role) < problem().tensors.size() && problem().tensors[slot(role)];
    }
    Tensor &tensor(Norm::Role role) { return (*this)[slot(role)]; }
    Values get(Norm::Role role) const { return values(slot(role)); }
    NormTrial &set(Norm::Role role, const Values &values) {
        if (has(role)) fill(slot(role), values);
        return *this;
    }
    /// Copies to each input what the other trial holds in that role.
    NormTrial &take_inputs_from(const NormTrial &other) {
        for (Norm::Role role : {Norm::src, Norm::scale, Norm::mean, Norm::variance})
            if (other.has(role)) set(role, other.get(role));
        return *this;
    }
};

Norm with_given_stats(Norm norm) {
    norm.given_stats = true;
    return norm;
}

/// Runs a forward trial on a matrix, and holds dst and the saved statistics to their bounds.
void check_forward(NormTrial &trial) {
    const lw_data_type type = trial.tensor(Norm::src).type();
    const reference::Format compute = reference::format_of(type == LW_F64 ? LW_F64 : LW_F32);
    const Exact u = compute.unit_roundoff();
    const Exact epsilon = std::get<Norm>(trial.problem().operation).epsilon;
    const Values scale = trial.get(Norm::scale), shift = trial.get(Norm::shift);

    std::vector<Bounded> means, variances, results;
    for (const Row &row : rows_of(trial.tensor(Norm::src))) {
        const Exact n = row.size(), c = sum_tolerance(row.size(), type);
        const Bounded sum = trial.has(Norm::mean) ? sum_of(row, type) : Bounded{0};
        const Exact mean = sum.value / n, mean_error = sum.error / n;
        const Exact variance =
            sum_of(row, type, [&](Exact x) { return (x - mean) * (x - mean); }).value / n;
        const Exact r = 1 / std::sqrt(variance + epsilon), drift = mean_error * r;
        means.push_back({mean, mean_error});
        variances.push_back({variance, (c + 4 * u) * variance + mean_error * mean_error});
        for (size_t k = 0; k < row.size(); ++k) {
            const Exact z = (row[k] - mean) * r,
                        z_error = std::abs(z) * (c + drift * drift) + drift;
            const Exact terms = std::abs(z * scale[k]) + std::abs(shift[k]);
            results.push_back(
                {z * scale[k] + shift[k], std::abs(scale[k]) * z_error + 2 * u * terms});
        }
    }
    SCOPED_TRACE(to_string(trial.run().problem()));
    EXPECT_TRUE(within(trial.tensor(Norm::dst), results));
    EXPECT_TRUE(within(trial.tensor(Norm::variance), variances));
    if (!trial.has(Norm::mean)) return;
    EXPECT_TRUE(within(trial.tensor(Norm::mean), means));
}

void check_forward(lw_data_type type, const std::function<double(int64_t)> &value_at) {
    for (const Desc &x : matrices(type, row_lengths)) {
        for (lw_norm_kind kind : kinds) {
            NormTrial trial({kind, 1, 0x1p-17}, x);
            trial.tensor(Norm::src).fill(std::cref(value_at));
            check_forward(trial);
        }
    }
}

/// Holds every gradient that `backward` has to finite differences.
void check_gradients(NormTrial &forward, NormTrial &backward) {
    forward.run();
    backward.take_inputs_from(forward).run();
    for (const auto &[input, gradient] : {std::pair{Norm::src, Norm::diff_src},
                                          {Norm::scale, Norm::diff_scale},
                                          {Norm::shift, Norm::diff_shift}})
        if (backward.has(gradient))
            check_finite_differences(forward, forward.slot(input), backward.get(Norm::diff_dst),
                                     backward.get(gradient));
}

Values with_nan_in_every_second_row(Values values, int64_t row_length) {
    for (int64_t index = 0; index < std::ssize(values); ++index)
        if (index / row_length % 2 == 0) values[index] = nan;
    return values;
}

TEST(Norm, LayerNormOfTwoRows) {
    NormTrial trial({LW_LAYER_NORM, -1, 7}, dense(LW_F32, {2, 2}));
    trial.set(Norm::src, {1, 7, -2, -2}).set(Norm::scale, {4, -8}).set(Norm::shift, {1, 2}).run();
    EXPECT_EQ(trial.get(Norm::mean), (Values{4, -2}));
    EXPECT_EQ(trial.get(Norm::variance), (Values{9, 0}));
    EXPECT_TRUE(close_to(trial.get(Norm::dst), {-2, -4, 1, 2}));
}

TEST(Norm, RmsNormWithAndWithoutScaleAndShift) {
    const std::pair<std::vector<Norm::Role>, Values> cases[] = {
        {{}, {3, -12}},
        {{Norm::scale}, {1.2, 3.4}},
        {{Norm::shift}, {2, -14}},
        {{Norm::scale, Norm::shift, Norm::variance}, {0.2, 1.4}},
    };
    for (const auto &[left_out, expected] : cases) {
        NormTrial trial({LW_RMS_NORM, 0, 0}, dense(LW_F32, {2}), left_out);
        trial.set(Norm::src, {1, 7}).set(Norm::scale, {10, -10}).set(Norm::shift, {1, 2}).run();
        EXPECT_TRUE(close_to(trial.get(Norm::dst), expected));
    }
}

TEST(Norm, GivenStatisticsAreUsedAsTheyAre) {
    NormTrial trial(with_given_stats({LW_LAYER_NORM, 1, 1}), dense(LW_F32, {3, 2}),
                    {Norm::scale, Norm::shift});
    trial.set(Norm::src, {1, 7}).set(Norm::mean, {-1, 9, 0}).set(Norm::variance, {3, 15, inf});
    trial.run();
    EXPECT_TRUE(close_to(trial.get(Norm::dst), {1, 4, -2, -0.5, nan, nan}));
}

TEST(Norm, ARowMaySpanSeveralAxes) {
    for (const char *tag : {"abc", "cab", "aBc8b"}) {
        NormTrial trial({LW_LAYER_NORM, -2, 11}, dense(LW_F32, {2, 2, 2}, tag), {Norm::shift});
        trial.set(Norm::src, {1, 3, 5, 7, 3, 3, -3, -3}).set(Norm::scale, {1, 2, 3, 4}).run();
        EXPECT_EQ(trial.get(Norm::mean), (Values{4, 0}));
        EXPECT_TRUE(close_to(trial.get(Norm::dst),
                             {-0.75, -0.5, 0.75, 3, 0.6708204, 1.341641, -2.012461, -2.683282}));
    }
}

TEST(Norm, ParametersAndStatisticsMayKeepAxesOfOne) {
    const Desc x = dense(LW_F32, {2, 1, 2}), row = dense(LW_F32, {1, 1, 2});
    Trial trial(
        {Norm{LW_LAYER_NORM, 2, 0},
         {x, row, dense(LW_F32, {1, 2}), x, dense(LW_F32, {2, 1, 1}), dense(LW_F32, {2, 1})}});
    trial.fill(0, {1, 7, 4, 2}).fill(1, {2, 3}).fill(2, {10, 20}).run();
    EXPECT_TRUE(close_to(trial.values(3), {8, 23, 12, 17}));
    EXPECT_EQ(trial.values(4), (Values{4, 3}));
}

// The mean of the squares less the square of the mean would leave nothing of this variance.
TEST(Norm, ALargeMeanWithASmallDeviation) {
    const auto deviation_of_a_tenth = [](int64_t index) { return 0.14 * std::sin(2.1 * index); };
    check_forward(LW_F32, [&](int64_t index) { return 1e4 + deviation_of_a_tenth(index); });
    check_forward(LW_F64, [&](int64_t index) { return 1e11 + deviation_of_a_tenth(index); });
}

// A variance that is taken about the first element would cancel here.
TEST(Norm, AnOutlierInFront) {
    check_forward(LW_F32, [](int64_t index) { return index == 0 ? 1e4 : std::sin(index); });
}

TEST(Norm, ConstantRows) {
    for (double value : {0.0, 0.1}) check_forward(LW_F32, [&](int64_t) { return value; });
}

TEST(Norm, SixteenBitTypesAccumulateInF32) {
    for (lw_data_type type : {LW_BF16, LW_F16})
        check_forward(type, [](int64_t index) { return 300 + 100 * std::sin(index); });
}

TEST(Norm, AVeryLongRow) {
    for (lw_norm_kind kind : kinds) {
        NormTrial trial({kind, 0, 0}, dense(LW_F32, {1000 + scaled(300'000)}));
        check_forward(trial.set(Norm::src, {0.1, 0.7}));
    }
}

TEST(Norm, ARowWhoseSquaresOverflowIsNan) {
    for (const auto &[type, huge] : {std::pair{LW_F32, 1e30},
                                     {LW_F64, -1e200},
                                     {LW_BF16, 1e30},
                                     {LW_F32, inf},
                                     {LW_F32, nan}}) {
        for (const Desc &x : matrices(type, {3, 33, 768})) {
            for (lw_norm_kind kind : kinds) {
                const Norm norm{kind, 1};
                NormTrial forward(norm, x),
                    backward(backward_of(norm), x, {Norm::mean, Norm::variance});
                for (const auto &[trial, output] :
                     {std::pair{&forward, Norm::dst}, {&backward, Norm::diff_src}}) {
                    SCOPED_TRACE(to_string(trial->run().problem()));
                    const Values before = trial->get(output);
                    plant_in_every_second_row(trial->tensor(Norm::src), huge);
                    trial->run();
                    EXPECT_TRUE(same_bits(trial->get(output),
                                          with_nan_in_every_second_row(before, x.dims[1])));
                }
                EXPECT_FALSE(std::isfinite(forward.get(Norm::variance)[0]));
            }
        }
    }
}

TEST(Norm, GradientsMatchFiniteDifferences) {
    const std::vector<Norm::Role> omissions[] = {
        {},
        {Norm::mean},
        {Norm::variance},
        {Norm::mean, Norm::variance},
        {Norm::diff_scale, Norm::diff_shift},
        {Norm::diff_src, Norm::diff_shift},
        {Norm::diff_src, Norm::diff_scale},
    };
    for (const auto &[dims, axis] :
         {std::pair<Dims, int>{{7}, 0}, {{3, 19}, -1}, {{2, 3, 4}, 1}, {{2, 3, 4}, 2}}) {
        const Desc x = dense(LW_F64, dims);
        for (lw_norm_kind kind : kinds) {
            const Norm norm{kind, axis, 0.01};
            for (const std::vector<Norm::Role> &left_out : omissions) {
                NormTrial forward(norm, x), backward(backward_of(norm), x, left_out);
                check_gradients(forward, backward);
            }
            // Leaving out the scale makes it 1, and it still has a gradient.
            NormTrial forward(norm, x), backward(backward_of(norm), x, {Norm::scale});
            check_gradients(forward.set(Norm::scale, {1}), backward);
        }
    }
}

TEST(Norm, GradientsWithGivenStatisticsMatchFiniteDifferences) {
    const Desc x = dense(LW_F64, {3, 2, 5});
    for (lw_norm_kind kind : kinds) {
        const Norm norm = with_given_stats({kind, 1, 0.01});
        NormTrial forward(norm, x), backward(backward_of(norm), x);
        check_gradients(forward.set(Norm::variance, {0.5, 2, 9}), backward);
    }
}

TEST(Norm, Bf16GradientsCountPast256) {
    NormTrial trial(backward_of(Norm{LW_LAYER_NORM, 1, 0}), dense(LW_BF16, {1600, 2}),
                    {Norm::mean, Norm::variance});
    trial.set(Norm::src, {3, 1}).set(Norm::diff_dst, {1}).run();
    EXPECT_EQ(trial.get(Norm::diff_scale), (Values{1600, -1600}));
    EXPECT_EQ(trial.get(Norm::diff_shift), (Values{1600, 1600}));
}

TEST(Norm, InPlace) {
    for (const Desc &x : matrices(LW_F32, row_lengths)) {
        for (lw_norm_kind kind : kinds) {
            NormTrial forward({kind, 1}, x);
            const Values y = forward.run().values(forward.slot(Norm::dst));
            forward.run_in_place(forward.slot(Norm::src));
            EXPECT_TRUE(same_bits(forward.get(Norm::dst), y));

            NormTrial backward(backward_of(Norm{kind, 1}), x);
            backward.take_inputs_from(forward).run();
            const Values dx = backward.get(Norm::diff_src), dscale = backward.get(Norm::diff_scale);
            for (Norm::Role input : {Norm::src, Norm::diff_dst}) {
                backward.run_in_place(backward.slot(input), backward.slot(Norm::scale));
                EXPECT_TRUE(same_bits(backward.get(Norm::diff_src), dx));
                EXPECT_TRUE(same_bits(backward.get(Norm::diff_scale), dscale));
            }
        }
    }
}

// They have one shape and layout, but lie on different axes.
TEST(Norm, StatisticsAndWeightsOfASquareMayShareMemory) {
    for (int64_t side : {4, 200}) {
        const Desc x = dense(LW_F32, {side, side});
        NormTrial forward({LW_LAYER_NORM, 1}, x);
        EXPECT_TRUE(forward.run_over({{}, forward.slot(Norm::scale), forward.slot(Norm::shift)})
                        .is_right());
        NormTrial backward(backward_of(Norm{LW_LAYER_NORM, 1}), x, {Norm::diff_src});
        EXPECT_TRUE(
            backward.run_over({{}, backward.slot(Norm::mean), backward.slot(Norm::variance)})
                .is_right());
    }
}

TEST(Norm, EndlessRowsOfNoElementsCostNothing) {
    const Desc x = dense(LW_F32, {int64_t{1} << 40, 0});
    for (const Norm &norm : {Norm{LW_LAYER_NORM, 1}, backward_of(Norm{LW_LAYER_NORM, 1})}) {
        const Problem problem = problem_of(norm, x, {Norm::mean, Norm::variance});
        EXPECT_EQ(Primitive(problem).try_execute(Pointers(problem.tensors.size())), LW_SUCCESS);
    }
}

TEST(Norm, RowsOfNoElementsHaveNanStatistics) {
    const Desc x = dense(LW_F32, {2, 0});
    NormTrial layer({LW_LAYER_NORM, 1}, x), rms({LW_RMS_NORM, 1}, x);
    for (const auto &[trial, statistic] :
         {std::pair{&layer, Norm::mean}, {&layer, Norm::variance}, {&rms, Norm::variance}}) {
        trial->set(statistic, {0}).run();
        EXPECT_TRUE(same_bits(trial->get(statistic), {nan, nan}));
    }
}

TEST(Norm, GradientsOverNoRowsAreZero) {
    for (const Norm &norm : {Norm{LW_LAYER_NORM, 1}, with_given_stats({LW_RMS_NORM, 1})}) {
        NormTrial trial(backward_of(norm), dense(LW_F32, {0, 3}));
        trial.run();
        EXPECT_EQ(trial.get(Norm::diff_scale), Values(3, 0));
        EXPECT_EQ(trial.get(Norm::diff_shift), Values(3, 0));
    }
}

class NormRefusal : public testing::Test {
protected:
    const Desc x = dense(LW_F32, {2, 3, 4});
    const Norm layer{LW_LAYER_NORM, 2};
    const std::array<Norm, 4> calls{layer, backward_of(layer), with_given_stats(layer),
                                    backward_of(with_given_stats(layer))};
    /// In the order of Norm::Role.
    const std::array<std::string, 10> names{"src",        "mean",      "variance", "scale",
                                            "shift",      "dst",       "diff_dst", "diff_src",
                                            "diff_scale", "diff_shift"};
};

TEST_F(NormRefusal, Parameters) {
    for (const Norm &norm : calls) {
        const auto create_with = [&](auto Norm::*field, auto value) {
            Problem problem = problem_of(norm, x);
            std::get<Norm>(problem.operation).*field = value;
            return create(problem);
        };
        for (double epsilon : {-1.0, 1e60, inf, nan})
            EXPECT_TRUE(refused(create_with(&Norm::epsilon, epsilon), {"epsilon"})) << epsilon;
        for (int axis : {3, -4, INT32_MIN})
            EXPECT_TRUE(refused(create_with(&Norm::axis, axis), {"axis"}));
        EXPECT_TRUE(refused(create_with(&Norm::kind, lw_norm_kind(2)), {"kind"}));
        EXPECT_TRUE(refused(create_with(&Norm::kind, LW_RMS_NORM), {"mean"}));
    }
}

TEST_F(NormRefusal, Shapes) {
    for (const Norm &norm : calls) {
        const Problem good = problem_of(norm, x);
        for (size_t slot = 1; slot < good.tensors.size(); ++slot)
            for (const Dims &dims : {Dims{}, {6}, {2, 1}, {3, 4}, {1, 1, 1, 4}, {2, 3, 1, 1}})
                EXPECT_TRUE(refused(create(with_tensor(good, slot, dense(LW_F32, dims))),
                                    {names[norm.roles()[slot]]}));
    }
}

TEST_F(NormRefusal, MissingTensors) {
    for (const Norm &norm : calls) {
        std::vector required{Norm::src, norm.backward ? Norm::diff_dst : Norm::dst};
        if (norm.given_stats) required.insert(required.end(), {Norm::mean, Norm::variance});
        for (Norm::Role role : required)
            EXPECT_TRUE(refused(create(problem_of(norm, x, {role})), {names[role]}));
        if (!norm.backward) continue;
        const Problem useless =
            problem_of(norm, x, {Norm::diff_src, Norm::diff_scale, Norm::diff_shift});
        EXPECT_TRUE(refused(create(useless), {"diff_src"}));
    }
}

} // namespace
} // namespace lanewise::test
