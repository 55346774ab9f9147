// A bad argument gives a status and a message that names it, and leaves the outputs alone.
#include "checks/creation.h"
#include "support/operations.h"
#include "support/trial.h"

#include <thread>

namespace lanewise::test {
namespace {

class Refusal : public testing::Test {
protected:
    /// Nothing in `memory` may change, and any PReLU of it would.
    void TearDown() override { EXPECT_EQ(memory, std::vector<float>(400, -2)); }

    const Desc x = dense(LW_F32, {2, 3, 4}), w = dense(LW_F32, {3});
    const Problem backward{per_channel, {x, w, x, x, w}};
    const std::array<std::string, 5> names{"src", "weights", "diff_dst", "diff_src",
                                           "diff_weights"};
    std::vector<float> memory = std::vector<float>(400, -2);
    const Pointers apart{&memory[50], &memory[100], &memory[150], &memory[200], &memory[250]};
};

TEST_F(Refusal, NullHandles) {
    EXPECT_TRUE(refused(backward.create(nullptr), {"pd", "NULL"}));
    lw_primitive *primitive = nullptr;
    EXPECT_TRUE(refused(lw_primitive_create(&primitive, nullptr), {"pd", "NULL"}));
    EXPECT_EQ(primitive, nullptr);
    EXPECT_TRUE(refused(lw_primitive_execute(nullptr, apart.data(), 3, &apart[3], 2, nullptr),
                        {"primitive", "NULL"}));

    lw_primitive_desc *pd = nullptr;
    ASSERT_EQ(backward.create(&pd), LW_SUCCESS);
    EXPECT_TRUE(refused(lw_primitive_create(nullptr, pd), {"primitive", "NULL"}));
    lw_primitive_desc_destroy(pd);

    EXPECT_EQ(lw_primitive_desc_impl(nullptr), nullptr);
    lw_primitive_desc_destroy(nullptr);
    lw_primitive_destroy(nullptr);
}

TEST_F(Refusal, MissingDescriptors) {
    for (size_t slot = 0; slot < backward.input_count(); ++slot) {
        Problem problem = backward;
        problem.tensors[slot].reset();
        EXPECT_TRUE(refused(create(problem), {names[slot], "NULL"}));
    }
    EXPECT_TRUE(refused(create({per_channel, {x, w, x, {}, {}}}), {"diff_src", "diff_weights"}));
    EXPECT_TRUE(refused(create({per_channel, {x, w, {}}}), {"dst", "NULL"}));
    EXPECT_TRUE(refused(create({relu, {x, {}}}), {"dst", "NULL"}));
    EXPECT_TRUE(refused(create({relu, {x, x, {}}}), {"diff_src", "NULL"}));
    EXPECT_TRUE(refused(create({relu, {{}, x, x}, /*from_dst=*/true}), {"dst", "NULL"}));
}

// A descriptor is a plain struct, so it may never have passed through an init call.
TEST_F(Refusal, CorruptDescriptors) {
    using Corrupt = void (*)(Desc &);
    const std::pair<const char *, Corrupt> faults[] = {
        {"type", [](Desc &desc) { desc = {}; }},
        {"rank", [](Desc &desc) { desc.rank = 1000; }},
        {"dims", [](Desc &desc) { desc.dims[0] = -1; }},
        {"dims", [](Desc &desc) { desc.dims[0] = 7, desc.strides[0] = 100; }},
        {"offset", [](Desc &desc) { desc.offset = INT64_MIN; }},
        {"strides", [](Desc &desc) { desc.strides[0] = INT64_MAX; }},
        {"block_count", [](Desc &desc) { desc.block_count = 1000; }},
        {"block_sizes", [](Desc &desc) { desc.block_count = 1; }},
    };
    for (const auto &[field, corrupt] : faults) {
        for (size_t slot = 0; slot < names.size(); ++slot) {
            Problem problem = backward;
            corrupt(*problem.tensors[slot]);
            EXPECT_TRUE(refused(create(problem), {names[slot], field}));
        }
    }
}

TEST_F(Refusal, DimsThatDiffer) {
    const Desc other = dense(LW_F32, {2, 12});
    EXPECT_TRUE(refused(create({relu, {x, other}}), {"dst", "[2, 12]", "[2, 3, 4]"}));
    EXPECT_TRUE(refused(create({relu, {x, other, x}}), {"diff_dst", "[2, 12]"}));
    EXPECT_TRUE(refused(create({relu, {x, x, other}}), {"diff_src", "[2, 12]"}));
    EXPECT_TRUE(refused(create({per_channel, {x, w, other}}), {"dst", "[2, 12]"}));
}

TEST_F(Refusal, AnOutputThatOverlapsItself) {
    for (const Dims &strides : {Dims{12, 0, 1}, Dims{12, 3, 1}, Dims{4, 4, 1}})
        EXPECT_TRUE(
            refused(create({relu, {x, strided(LW_F32, {2, 3, 4}, strides)}}), {"dst", "strides"}));
}

TEST_F(Refusal, OperationsAndParameters) {
    for (int op : {-1, lw_eltwise_op_count()}) {
        EXPECT_EQ(lw_eltwise_op_info(lw_eltwise_op(op)), nullptr);
        EXPECT_TRUE(
            refused(create({Eltwise{lw_eltwise_op(op)}, {x, x}}), {"op", std::to_string(op)}));
    }
    for (lw_eltwise_op divides : {LW_ELTWISE_SOFTPLUS, LW_ELTWISE_CELU})
        for (double alpha : {0.0, 1e-60, 1e60, inf, nan})
            EXPECT_TRUE(refused(create({Eltwise{divides, alpha}, {x, x}}), {"alpha"}));
    EXPECT_TRUE(refused(create({Eltwise{LW_ELTWISE_CLIP, 2, 1}, {x, x}}), {"alpha", "beta"}));
}

TEST_F(Refusal, ParametersThatAnOperationDoesNotTake) {
    for (lw_data_type type : {LW_F32, LW_F64}) {
        const Desc y = dense(type, {5});
        for (lw_eltwise_op op : listed_operations()) {
            for (const Pass &usual : passes_of(with_defaults(op), type)) {
                for (const Eltwise &eltwise : with_awkward_parameters(op, type)) {
                    const Pass pass{eltwise, usual.direction};
                    const lw_status expected = pass.expected_status(type);
                    if (expected == LW_SUCCESS) continue;
                    const Pass with_usual_beta{{op, eltwise.alpha, usual.eltwise.beta},
                                               pass.direction};
                    const bool alpha_is_good = with_usual_beta.expected_status(type) == LW_SUCCESS;
                    const Problem problem = pass.problem(y, y);
                    EXPECT_TRUE(
                        refused(create(problem), {alpha_is_good ? "beta" : "alpha"}, expected))
                        << to_string(problem);
                }
            }
        }
    }
}

TEST_F(Refusal, AGradientThatTheOutputDoesNotDetermine) {
    for (lw_eltwise_op op : listed_operations()) {
        const Pass pass{with_defaults(op), Direction::backward_from_dst};
        if (pass.expected_status(LW_F32) == LW_SUCCESS) continue;
        EXPECT_TRUE(
            refused(create(pass.problem(x, x)), {lw_eltwise_op_info(op)->name}, LW_UNSUPPORTED));
    }
    for (lw_eltwise_op op : {LW_ELTWISE_LEAKY_RELU, LW_ELTWISE_ELU})
        EXPECT_TRUE(
            refused(create({Eltwise{op, -0.5}, {x, x, x}, /*from_dst=*/true}), {"alpha", "-0.5"}));
}

TEST_F(Refusal, SlopesThatDoNotFitTheMode) {
    const std::pair<lw_prelu_mode, std::vector<Dims>> misfits[] = {
        {LW_PRELU_ALL, {{3}, {0}}},
        {LW_PRELU_CHANNEL, {{}, {1}, {4}, {3, 1}, {1, 3, 4}, {1, 3, 1, 1}}},
        {LW_PRELU_ELEMENT, {{3, 4}, {1, 3, 1}, {3, 3, 4}}},
        {LW_PRELU_BROADCAST, {{3}, {2, 1}, {1, 2, 3, 4}}},
    };
    for (const auto &[mode, shapes] : misfits)
        for (const Dims &dims : shapes)
            EXPECT_TRUE(refused(create({Prelu{mode}, {x, dense(LW_F32, dims), x}}),
                                {"weights has dims", "LW_PRELU_"}));
    for (int axis : {3, -4, INT32_MIN})
        EXPECT_TRUE(refused(create({Prelu{LW_PRELU_CHANNEL, axis}, {x, w, x}}),
                            {"channel_axis", std::to_string(axis)}));
    EXPECT_TRUE(refused(create({Prelu{lw_prelu_mode(9)}, {x, w, x}}), {"mode", "9"}));
}

TEST_F(Refusal, BinaryOperations) {
    for (int op : {-1, lw_binary_op_count()}) {
        const Binary unknown{lw_binary_op(op)};
        EXPECT_EQ(lw_binary_op_info(unknown.op), nullptr);
        EXPECT_TRUE(refused(create({unknown, {x, x, x}}), {"op", std::to_string(op)}));
        EXPECT_TRUE(refused(create({unknown, {x, x, x, x, x}}), {"op", std::to_string(op)}));
    }
    for (const Binary &binary : binary_operations()) {
        if (binary.has_backward()) continue;
        EXPECT_TRUE(refused(create({binary, {x, x, x, x, x}}), {lw_binary_op_info(binary.op)->name},
                            LW_UNSUPPORTED));
    }
}

TEST_F(Refusal, BinaryShapes) {
    const Desc row = dense(LW_F32, {4}), deeper = dense(LW_F32, {1, 2, 3, 4});
    EXPECT_TRUE(refused(create({add, {x, w, x}}), {"src0", "[2, 3, 4]", "src1", "[3]"}));
    EXPECT_TRUE(refused(create({add, {w, x, x, w, x}}), {"src0", "[3]", "src1", "[2, 3, 4]"}));
    EXPECT_TRUE(refused(create({add, {row, row, x}}), {"dst", "[2, 3, 4]", "[4]"}));
    EXPECT_TRUE(refused(create({add, {x, row, deeper}}), {"dst", "[1, 2, 3, 4]"}));
    EXPECT_TRUE(refused(create({add, {x, row, row, x, row}}), {"diff_dst", "[4]"}));
    EXPECT_TRUE(refused(create({add, {x, row, x, row, row}}), {"diff_src0", "[4]"}));
    EXPECT_TRUE(refused(create({add, {x, row, x, x, x}}), {"diff_src1", "[2, 3, 4]"}));
}

TEST_F(Refusal, BinaryTensorsThatAreMissingOrOverlap) {
    const Desc row = dense(LW_F32, {4});
    const Problem both{add, {x, row, x, x, row}};
    for (size_t slot = 0;
         const char *name : {"src0", "src1", "diff_dst", "diff_src0", "diff_src1"}) {
        Problem problem = both;
        problem.tensors[slot].reset();
        if (slot >= both.input_count()) problem.tensors[3] = problem.tensors[4] = std::nullopt;
        EXPECT_TRUE(refused(create(problem), {name, "NULL"}));
        Pointers pointers = apart;
        pointers[slot++] = nullptr;
        EXPECT_TRUE(refused(Primitive(both).try_execute(pointers), {name, "NULL"}));
    }
    EXPECT_TRUE(refused(Primitive({add, {x, row, x}}).try_execute({apart[0], apart[1], apart[1]}),
                        {"dst", "overlaps", "src1"}));
}

TEST_F(Refusal, Reorders) {
    EXPECT_TRUE(refused(create({Reorder{}, {{}, x}}), {"src", "NULL"}));
    EXPECT_TRUE(refused(create({Reorder{}, {x, {}}}), {"dst", "NULL"}));
    EXPECT_TRUE(refused(create({Reorder{}, {x, dense(LW_F32, {2, 12})}}), {"dst", "[2, 12]"}));
    const Primitive transpose({Reorder{}, {x, dense(LW_F32, {2, 3, 4}, "acb")}});
    EXPECT_TRUE(refused(transpose.try_execute({apart[0], apart[0]}), {"dst", "overlaps", "src"}));
}

TEST_F(Refusal, PointersAndCounts) {
    const Primitive primitive(backward);
    const auto execute = [&](void *const *in, int in_count, void *const *out, int out_count) {
        return lw_primitive_execute(primitive.get(), in, in_count, out, out_count, nullptr);
    };
    EXPECT_TRUE(refused(execute(apart.data(), 2, &apart[3], 2), {"input_count", "2", "3"}));
    EXPECT_TRUE(refused(execute(apart.data(), 3, &apart[3], -1), {"output_count", "-1"}));
    EXPECT_TRUE(refused(execute(nullptr, 3, &apart[3], 2), {"inputs", "NULL"}));
    EXPECT_TRUE(refused(execute(apart.data(), 3, nullptr, 2), {"outputs", "NULL"}));
    for (size_t slot = 0; slot < names.size(); ++slot) {
        Pointers pointers = apart;
        pointers[slot] = nullptr;
        EXPECT_TRUE(refused(primitive.try_execute(pointers), {names[slot], "NULL"}));
    }
    const Primitive without_slopes({per_channel, {x, w, x, x, {}}});
    EXPECT_TRUE(refused(without_slopes.try_execute(apart), {"diff_weights", "NULL"}));
}

TEST_F(Refusal, Options) {
    const Primitive primitive(backward);
    const lw_exec_options zeroed{}, negative{sizeof negative, -2};
    EXPECT_TRUE(refused(primitive.try_execute(apart, &zeroed), {"size"}));
    EXPECT_TRUE(refused(primitive.try_execute(apart, &negative), {"max_threads", "-2"}));
}

TEST_F(Refusal, Overlaps) {
    const Primitive primitive(backward);
    for (size_t output : {3, 4}) {
        for (size_t other = 0; other < output; ++other) {
            for (int shift : {-1, 1}) {
                Pointers pointers = apart;
                pointers[output] = static_cast<float *>(apart[other]) + shift;
                EXPECT_TRUE(
                    refused(primitive.try_execute(pointers), {names[output], names[other]}));
            }
        }
    }
    // The same address is not enough.
    for (const Desc &y : {dense(LW_F32, {2, 3, 4}, "acb"), dense(LW_BF16, {2, 3, 4}),
                          strided(LW_F32, {2, 3, 4}, {13, 4, 1})})
        EXPECT_TRUE(refused(Primitive({relu, {x, y}}).try_execute({apart[0], apart[0]}),
                            {"dst", "overlaps", "src"}));
}

TEST_F(Refusal, NeighboursDoNotOverlap) {
    std::array<float, 4> data{-1, 2, 7, 7};
    const Desc pair = dense(LW_F32, {2}), column = strided(LW_F32, {2}, {2});
    Primitive({relu, {pair, pair}}).execute({data.data(), &data[2]});
    EXPECT_EQ(data, (std::array<float, 4>{-1, 2, 0, 2}));
    Primitive({identity, {column, column}}).execute({data.data(), &data[1]});
    EXPECT_EQ(data, (std::array<float, 4>{-1, -1, 0, 0}));
}

TEST_F(Refusal, EachThreadKeepsItsLatestMessage) {
    const lw_status status = create({relu, {x, {}}});
    std::thread([&] { EXPECT_TRUE(refused(backward.create(nullptr), {"pd"})); }).join();
    const Primitive succeeds(backward);
    EXPECT_TRUE(refused(status, {"dst"}));
}

} // namespace
} // namespace lanewise::test
