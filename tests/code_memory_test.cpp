// What the library does with executable memory, and without it.
#include "support/child.h"
#include "support/random_problem.h"
#include "support/trial.h"

#include <fstream>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace lanewise::test {
namespace {

/// The bytes mapped with these permissions, such as "r-x".
uint64_t mapped_bytes(std::string_view wanted) {
    std::ifstream maps("/proc/self/maps");
    uint64_t total = 0, begin = 0, end = 0;
    char dash = 0;
    for (std::string permissions, rest;
         std::getline(maps >> std::hex >> begin >> dash >> end >> permissions, rest);)
        if (permissions.starts_with(wanted)) total += end - begin;
    return total;
}

/// From now on, mprotect and mmap fail in this process if they ask for all of these permissions.
void deny(uint32_t permissions) {
    sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, permissions),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, permissions, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const sock_fprog filter{std::size(rules), rules};
    ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), 0);
}

void run_some_problems() {
    Random random;
    for (int left = 20; left > 0; --left)
        EXPECT_TRUE(Trial(random_problem(random, 500)).fill_inputs().run().is_right());
}

TEST(CodeMemory, IsNeverWritable) {
    // The filter would catch a mapping that was both for only a moment.
    EXPECT_IN_CHILD("", deny(PROT_WRITE | PROT_EXEC), run_some_problems());
    run_some_problems();
    EXPECT_EQ(mapped_bytes("rwx"), 0U);
}

TEST(CodeMemory, IsTakenByMachineCodeAlone) {
    EXPECT_IN_CHILD("", const uint64_t before = mapped_bytes("r-x"); run_some_problems();
                    EXPECT_EQ(mapped_bytes("r-x") > before, tested_level() > 0));
}

TEST(CodeMemory, DoesNotGrowWithNewShapesOrParameters) {
    const auto executable_bytes_after = [](int64_t first, int64_t last) {
        for (int64_t size = first; size <= last; ++size) {
            const Desc x = dense(LW_F32, {2, size, 300 + size}), w = dense(LW_F32, {size});
            const Primitive leaky({Eltwise{LW_ELTWISE_LEAKY_RELU, 0.001 * size}, {x, x}});
            const Primitive prelu({per_channel, {x, w, x}});
        }
        return mapped_bytes("r-x");
    };
    const uint64_t before = executable_bytes_after(20, 20);
    EXPECT_EQ(executable_bytes_after(21, 200), before);
}

TEST(CodeMemory, TheInterpreterTakesOverWhereItIsDenied) {
    const auto run_without_code = [] {
        deny(PROT_EXEC);
        const Desc x = dense(LW_BF16, {100});
        Trial trial({Eltwise{LW_ELTWISE_GELU_ERF}, {x, x}});
        EXPECT_TRUE(trial.fill_inputs().run().is_right(/*level=*/0));

        // Blocks, stretched slopes and tiles are planned for the lanes of the machine code.
        const Desc blocked = dense(LW_F32, {2, 64, 7, 7}, "nChw16c"),
                   planes = dense(LW_F32, {2, 64, 7, 7});
        const Desc slopes = dense(LW_F32, {64});
        for (const auto &[src, dst] :
             {std::pair{blocked, blocked}, {planes, planes}, {planes, blocked}})
            EXPECT_TRUE(
                Trial({per_channel, {src, slopes, dst}}).fill_inputs().run().is_right(/*level=*/0));
        // A tile and its edges are different kernels.
        for (lw_data_type type : all_types) {
            Trial tiled({Eltwise{LW_ELTWISE_GELU_ERF},
                         {dense(type, {17, 17}, "ba"), dense(type, {17, 17})}});
            const Values results = tiled.fill(0, Values{-5.5179133}).run().values(1);
            EXPECT_TRUE(same_bits(results, Values(results.size(), results[0])));
        }

        Random random;
        for (int64_t left = scaled(200); left > 0; --left) {
            const Problem problem = random_problem(random, 3000);
            // Without elements there may be no kernel to name.
            const auto is_empty = [](const auto &desc) {
                return desc && lw_tensor_desc_size(&*desc) == 0;
            };
            if (std::ranges::any_of(problem.tensors, is_empty)) continue;
            EXPECT_TRUE(Trial(problem).fill_inputs().run().is_right(/*level=*/0));
        }
    };
    EXPECT_IN_CHILD("", run_without_code());
}

} // namespace
} // namespace lanewise::test
