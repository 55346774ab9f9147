// The environment variables, which a process reads once.
#include "support/child.h"
#include "support/trial.h"

namespace lanewise::test {
namespace {

Problem small_prelu() {
    const Desc x = dense(LW_BF16, {2, 3, 5});
    return {per_channel, {x, dense(LW_F32, {3}), x}};
}

std::string impl_with(const char *variable, const char *value) {
    setenv(variable, value, 1);
    return Primitive(small_prelu()).impl();
}

void check_refused(const char *variable, const char *value, const char *valid_values) {
    setenv(variable, value, 1);
    lw_primitive_desc *pd = nullptr;
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_TRUE(refused(small_prelu().create(&pd), {variable, value, valid_values}));
}

void execute_twice(const char *verbose) {
    verbose ? setenv("LANEWISE_VERBOSE", verbose, 1) : unsetenv("LANEWISE_VERBOSE");
    EXPECT_TRUE(Trial(small_prelu()).fill_inputs().run().run().is_right());
}

TEST(Environment, MaxIsaIsACapInAnyLetterCase) {
    for (int level = 0; const char *value : {"NONE", "Avx2", "avx512", "AVX512_bf16"}) {
        const std::string expected = impl_name(std::min(level++, cpu_level()));
        EXPECT_IN_CHILD("", EXPECT_EQ(impl_with("LANEWISE_MAX_ISA", value), expected));
    }
    EXPECT_IN_CHILD("", EXPECT_EQ(impl_with("LANEWISE_MAX_ISA", ""), impl_name(cpu_level())));
}

TEST(Environment, AValueThatIsNotUnderstoodIsAnError) {
    EXPECT_IN_CHILD("",
                    check_refused("LANEWISE_MAX_ISA", "sse", "none, avx2, avx512, avx512_bf16"));
    EXPECT_IN_CHILD("", check_refused("LANEWISE_VERBOSE", "loud", "0, 1"));
    for (const char *value : {"0", "-1", "2x", "99999999999"})
        EXPECT_IN_CHILD("", check_refused("LANEWISE_NUM_THREADS", value, "1, 2, 3"));
}

TEST(Environment, VerboseGivesALineForEachCall) {
    const std::string rest =
        " prelu forward " + impl_name(tested_level()) + " src=bf16.2,3,5[^\n]* [0-9.]+ us\n";
    EXPECT_IN_CHILD("^lanewise: create" + rest + "(lanewise: execute" + rest + "){2}$",
                    execute_twice("1"));
    EXPECT_IN_CHILD("^$", execute_twice("0"));
    EXPECT_IN_CHILD("^$", execute_twice(nullptr));
}

} // namespace
} // namespace lanewise::test
