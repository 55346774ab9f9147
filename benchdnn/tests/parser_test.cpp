#include "cli/batch_file.hpp"
#include "cli/command_line.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace benchdnn {
namespace {

std::vector<Token> tokens_of(const std::string &text) {
    std::istringstream file(text);
    return read_tokens(file);
}

std::vector<Case> cases_of(const std::string &line) { return parse_command_line(split(line, ' ')); }

Words repros_of(const std::string &line) {
    Words repros;
    for (const Case &test : cases_of(line))
        repros.push_back(fmt::format("{}", fmt::join(test.repro, " ")));
    return repros;
}

// The operation's name, or why the case is skipped.
std::string meaning_of(const std::string &line) {
    const Case test = cases_of(line).at(0);
    return test.problem ? test.problem->operation->name() : test.skip_reason;
}

testing::AssertionResult refused(const std::string &line, const std::string &reason) try {
    cases_of(line);
    return testing::AssertionFailure() << "it was accepted";
} catch (const UsageError &error) {
    const bool found = std::string_view(error.what()).find(reason) != std::string_view::npos;
    return testing::AssertionResult(found) << error.what();
}

TEST(Tokens, AnUntidyFileReadsAsTheCleanOne) {
    const std::vector<Token> clean = {{"--dt=f32", 1}, {"--alg=a,b,c", 3}, {"2x3", 5}, {"4", 6}};
    EXPECT_EQ(tokens_of("--dt=f32\n\n--alg=a,b,c\n\n2x3\n4\n"), clean);
    EXPECT_EQ(tokens_of("--dt=f32\r\n\r\n--alg=a,b,c\r\n\r\n2x3\r\n4\r\n"), clean);
    EXPECT_EQ(tokens_of("\xEF\xBB\xBF--dt=f32\t# 5x5\r\n#\r\n--alg=a, \\ \r\n\tb,\\\nc 2x3 \\\n4"),
              clean);
}

TEST(Tokens, ABackslashNeverJoinsTwoShapes) {
    EXPECT_EQ(tokens_of("8x4\\\n16x2# note"), (std::vector<Token>{{"8x4", 1}, {"16x2", 2}}));
}

TEST(Tokens, BareCarriageReturnsAreNamed) { EXPECT_THROW(tokens_of("# a\r2x3\r"), UsageError); }

TEST(CommandLine, OptionsAreStickyListsUntilReset) {
    EXPECT_EQ(repros_of("--prelu --dir=bwd_dw --sdt=,BF16 2:1 --dir= 3:1 --reset 4:1"),
              (Words{"--prelu --dir=BWD_DW 2:1", "--prelu --dir=BWD_DW --sdt=bf16 2:1",
                     "--prelu 3:1", "--prelu --sdt=bf16 3:1", "--prelu 4:1"}));
}

TEST(CommandLine, ParametersMultiplyOnlyTheCasesThatReadThem) {
    EXPECT_EQ(repros_of("--eltwise --alg=exp 8"), Words{"--eltwise --alg=exp 8"});
    EXPECT_EQ(cases_of("--eltwise --alg=relu 8").size(), 3U);
}

TEST(CommandLine, AReproLineGivesItsOwnCaseAlone) {
    for (const std::string &repro :
         repros_of("--eltwise --alg=relu,tanh,elu --dt=f16,s8 2x3_n\"a\""))
        EXPECT_EQ(repros_of(repro), Words{repro});
}

TEST(CommandLine, MatchSeesTheNameAndEndsAtReset) {
    const auto cases = cases_of(R"(--prelu --match=b:1 2:1_n"a" 3:1n"b:1" --reset 4:1)");
    ASSERT_EQ(cases.size(), 2U);
    EXPECT_EQ(cases[0].name, "b:1");
}

TEST(CommandLine, MistakesListTheChoices) {
    EXPECT_TRUE(refused("--eltwise --dt=f33", "'f33' is not one of: f32, f64, bf16, f16"));
    EXPECT_TRUE(refused("--eltwise --alg=gelu", "gelu_erf, gelu_tanh"));
    EXPECT_TRUE(refused("--prelu --dt=f32", "--sdt="));
    EXPECT_TRUE(refused("--eltwise --tag=n?hw", "not a layout tag"));
    EXPECT_TRUE(refused("--eltwise --match=(", "bad pattern"));
    EXPECT_TRUE(refused("--eltwise 2xx3", "not a shape"));
    EXPECT_TRUE(refused("--eltwise 2x3n4x5", "not a shape"));
    EXPECT_TRUE(refused("--prelu 2x3:1x2", "must be 1 or that of src"));
    EXPECT_TRUE(refused("2x3", "name a driver"));
}

TEST(Drivers, OnednnNamesMapOntoOperations) {
    EXPECT_EQ(meaning_of("--eltwise --alg=relu --alpha=0 8"), "relu");
    EXPECT_EQ(meaning_of("--eltwise --alg=RELU --alpha=-2 8"), "leaky_relu(-2)");
    EXPECT_EQ(meaning_of("--eltwise --alg=soft_relu --alpha=2 8"), "softplus(2)");
    EXPECT_EQ(meaning_of("--eltwise --alg=eltwise_logistic_use_dst_for_bwd 8"), "sigmoid");
    EXPECT_EQ(meaning_of("--eltwise --alg=soft_relu --alpha=0 8"),
              "invalid case: there is no softplus(0)");
    EXPECT_EQ(meaning_of("--eltwise --dt=f8_e4m3 8"), "Lanewise has no type f8_e4m3");
}

TEST(Drivers, DstNamesTakeTheGradientFromTheOutput) {
    EXPECT_EQ(meaning_of("--eltwise --dir=BWD_D --alg=logistic_dst 8"), "sigmoid_dst");
    EXPECT_EQ(meaning_of("--eltwise --dir=BWD_D --alg=softplus_dst:2 8"), "softplus_dst(2)");
    EXPECT_EQ(meaning_of("--eltwise --dir=BWD_D --alg=relu_dst:-2 8"),
              "invalid case: there is no leaky_relu_dst(-2)");
    EXPECT_TRUE(refused("--eltwise --alg=gelu_erf_dst", "exp_dst"));
}

TEST(Drivers, ParametersAfterTheNameReplaceTheOptions) {
    EXPECT_EQ(repros_of("--eltwise --alg=POW:1.0:3 --alpha=2,4 8"),
              Words{"--eltwise --alg=pow:1:3 8"});
    EXPECT_EQ(meaning_of("--eltwise --alg=pow:2 --beta=5 8"), "pow(2,5)");
    EXPECT_TRUE(refused("--eltwise --alg=all:1", "too many parameters"));
}

TEST(Drivers, AllIsEachOperationOnceWithItsDefaults) {
    const std::vector<Case> cases = cases_of("--eltwise --alg=all 8");
    ASSERT_EQ(std::ssize(cases), lw_eltwise_op_count());
    EXPECT_EQ(cases[LW_ELTWISE_RELU].problem->operation->name(), "relu");
    EXPECT_EQ(cases[LW_ELTWISE_LEAKY_RELU].problem->operation->name(), "leaky_relu(0.01)");
}

TEST(Drivers, OnlyTheFirstInputIsMovedIntoTheDomain) {
    const auto moved = [](const std::string &algorithm, int input) {
        const Case test = cases_of("--eltwise --dir=BWD_D --alg=" + algorithm + " 8").at(0);
        return test.problem->operation->into_domain(input, -4);
    };
    EXPECT_EQ(moved("sqrt", 0), 4);
    EXPECT_EQ(moved("sqrt_dst", 0), 2);
    EXPECT_EQ(moved("sqrt", 1), -4);
}

TEST(Drivers, BinaryPadsOnTheRightAndBroadcastsBothWays) {
    const auto cases = cases_of("--binary --sdt=bf16 --stag=axb:any 5x1x4:1x3");
    EXPECT_EQ(cases.at(0).problem->tensors, (std::vector<TensorSpec>{{{5, 1, 4}, LW_BF16, "axb"},
                                                                     {{1, 3, 1}, LW_BF16, "axb"},
                                                                     {{5, 3, 4}, LW_F32, "axb"}}));
    EXPECT_TRUE(refused("--binary 2x3:3", "equal or one must be 1"));
    EXPECT_EQ(meaning_of("--binary --alg=GE 2:2"), "ge");
    EXPECT_EQ(meaning_of("--binary --alg=GE --dir=BWD_D 2:2"), "invalid case: ge has no gradient");
    EXPECT_EQ(meaning_of("--binary --alg=SELECT 2:2"), "select");
}

TEST(Drivers, SelectsConditionIsABoolOfTheFullShapeUnlessGiven) {
    const auto condition = [](const char *line) {
        return cases_of(line).at(0).problem->tensors[0];
    };
    EXPECT_EQ(condition("--binary --alg=select 2x1:1x3"), (TensorSpec{{2, 3}, LW_BOOL, "abx"}));
    EXPECT_EQ(condition("--binary --alg=select --sdt=f32:f32:f16 2x3:1:2"),
              (TensorSpec{{2, 1}, LW_F16, "abx"}));
    EXPECT_TRUE(refused("--binary --alg=add 2:2:2", "src0 and src1"));
}

TEST(Drivers, FlagsAndDirectionPickANormsSlots) {
    const auto slots = [](const std::string &options) {
        const Problem problem = *cases_of("--lnorm " + options + " 2x3").at(0).problem;
        std::string used;
        for (size_t i = 0; i < problem.tensors.size(); ++i)
            used += std::to_string(problem.operation->slot_of(i));
        return used;
    };
    EXPECT_EQ(slots("--dir=FWD_I --flags=H"), "023");
    EXPECT_EQ(slots("--dir=FWD_D --flags=cm"), "0135");
    EXPECT_EQ(slots("--dir=FWD_I --flags=G"), "0125");
    EXPECT_EQ(slots("--dir=BWD_D --flags=CH"), "012345");
    EXPECT_EQ(slots("--dir=BWD_DW --flags=HM"), "02457");
    EXPECT_TRUE(refused("--lnorm --flags=GR", "G, C, H and M"));
}

TEST(Drivers, ShapesAndAxesAreChecked) {
    EXPECT_EQ(meaning_of("--softmax --axis=-1 2x3"), "softmax axis 1");
    EXPECT_EQ(meaning_of("--softmax --axis=2 2x3"), "invalid case: there is no axis 2");
    EXPECT_EQ(meaning_of("--concat --dir=BWD_D 2x3:2x4"), "split axis 1");
    EXPECT_EQ(meaning_of("--concat 2x3:1x4"), "invalid case: the shapes differ off the axis");
    EXPECT_EQ(meaning_of("--reduction --alg=MUL 2x3:2"), "product");
    EXPECT_EQ(meaning_of("--sum --sdt=f32:f16:f32 --scales=0.5 8"), "sum(0.5,0.5,0.5)");
    EXPECT_TRUE(refused("--reduction 2x3:2x2", "must be 1 or that of src"));
}

TEST(Drivers, TheWeightsPickPrelusMode) {
    EXPECT_EQ(meaning_of("--prelu 2x3x4:1"), "prelu all");
    EXPECT_EQ(meaning_of("--prelu 2x3x4:1x3"), "prelu channel");
    EXPECT_EQ(meaning_of("--prelu 2x3x4:1x3x4"), "prelu element");
    EXPECT_EQ(meaning_of("--prelu 2x3x4:2x3x4"), "prelu element");
    EXPECT_EQ(meaning_of("--prelu 2x3x4:2x1x4"), "prelu broadcast");
}

TEST(Drivers, AGradientFollowsItsTensor) {
    const auto cases = cases_of("--prelu --dir=BWD_DW --sdt=bf16:f32:f16 --stag=axb:any 2x3:1x3");
    const std::vector<TensorSpec> expected = {{{2, 3}, LW_BF16, "axb"},
                                              {{1, 3}, LW_F32, "axb"},
                                              {{2, 3}, LW_F16, "axb"},
                                              {{2, 3}, LW_BF16, "axb"},
                                              {{1, 3}, LW_F32, "axb"}};
    EXPECT_EQ(cases.at(0).problem->tensors, expected);
}

class BatchFiles : public testing::Test {
protected:
    void SetUp() override { std::filesystem::create_directories(folder_ / "inner"); }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    // Returns the argument that reads the file.
    std::string write(const std::string &name, const std::string &text) {
        std::ofstream(folder_ / name) << text;
        return "--batch=" + (folder_ / name).string();
    }

private:
    std::filesystem::path folder_ = fmt::format("{}benchdnn_{}", testing::TempDir(), getpid());
};

TEST_F(BatchFiles, NestRelativeToTheIncludingFileAndKeepState) {
    write("inner/shapes", "2:1");
    write("inner/set", "--sdt=f16 --batch=shapes");
    EXPECT_EQ(repros_of(write("top", "--prelu --batch=inner/set 3:1")),
              (Words{"--prelu --sdt=f16 2:1", "--prelu --sdt=f16 3:1"}));
}

TEST_F(BatchFiles, MistakesGiveTheFileAndLine) {
    write("inner/set", "\n--dir=UP");
    EXPECT_TRUE(refused(write("a", "--prelu --batch=inner/set"), "inner/set:2: --dir=UP: 'UP' is"));
    EXPECT_TRUE(refused(write("b", "--batch=missing"), "b:1: --batch=missing: cannot read"));
    write("inner/loop", "--batch=../c");
    EXPECT_TRUE(refused(write("c", "--batch=inner/loop"), "includes itself"));
}

} // namespace
} // namespace benchdnn
