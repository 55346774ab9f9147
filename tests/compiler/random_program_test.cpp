// Machine code gives the interpreter's bits, whatever the program.
#include "compiler/random_program.h"
#include "jit/kernel.h"
#include "jit/passes/passes.h"
#include "reference/formats.hpp"
#include "support/settings.h"

#include <gtest/gtest.h>
#include <set>

namespace lanewise::jit {
namespace {

/// The arguments of one call. Every stream has memory of its own, with gaps and margins.
class Call {
public:
    Call(const Program &program, test::Random &random) : rows_(random.between(1, 5)) {
        length_ = random.between(1, program.step() * random.pick({1, 3, 20}) + 1);
        last_length_ =
            program.overlaps_rows || random.one_in(2) ? length_ : random.between(1, length_);

        const bool is_eventful = random.one_in(2);
        for (const auto [type, access, width] : program.streams) {
            const int64_t size = size_of(type), margin = 64;
            // A stride steps over `count` stretches of `length` elements.
            const auto [count, length] =
                access == Access::planar ? std::pair<int64_t, int64_t>(width, length_)
                : advances(access)       ? std::pair<int64_t, int64_t>(length_, width)
                                         : std::pair<int64_t, int64_t>(width, 1);
            const bool has_stride = access != Access::contiguous && access != Access::block &&
                                    access != Access::repeated;
            const int64_t lane =
                has_stride ? random.pick({-length - 1, length, length + 2}) : length;
            const int64_t reach = std::abs(lane) * count;
            const int64_t row = reach + length + random.between(1, 3);
            // A scalar's step must not be read, so it has one too.
            steps_.push_back({row * size, lane * size});
            origins_.push_back(memory_.size() + margin + (lane < 0 ? reach * size : 0));

            const lw_data_type stored = size == 8   ? LW_F64
                                        : size == 4 ? LW_F32
                                        : size == 1 ? LW_BOOL
                                                    : random.pick({LW_BF16, LW_F16});
            size_t at = memory_.size() + margin;
            memory_.resize(at + rows_ * row * size + margin, std::byte{0xa5});
            for (int64_t left = rows_ * row; left > 0; --left, at += size)
                reference::store(stored, &memory_[at],
                                 is_eventful ? random.eventful() : random.ordinary());
        }
    }

    /// The memory that the kernel leaves behind.
    std::string run(const Kernel &kernel) const {
        std::vector<std::byte> memory = memory_;
        std::vector<std::byte *> pointers;
        pointers.reserve(origins_.size());
        for (size_t origin : origins_) pointers.push_back(&memory[origin]);
        kernel(pointers.data(), steps_.data(), rows_, length_, last_length_);
        return {reinterpret_cast<const char *>(memory.data()), memory.size()};
    }

    testing::AssertionResult agree(const Kernel &native, const Kernel &interpreted) const {
        const std::string actual = run(native), expected = run(interpreted);
        if (actual == expected) return testing::AssertionSuccess();
        const size_t at = std::ranges::mismatch(actual, expected).in1 - actual.begin();
        const auto stream = std::ranges::upper_bound(origins_, at) - origins_.begin() - 1;
        return testing::AssertionFailure()
               << "byte " << at - origins_[std::max<int64_t>(stream, 0)] << " after stream "
               << stream << " differs, with " << rows_ << " rows of " << length_
               << " and the last of " << last_length_;
    }

private:
    int64_t rows_, length_, last_length_;
    std::vector<std::byte> memory_;
    std::vector<size_t> origins_;
    std::vector<Step> steps_;
};

TEST(RandomPrograms, MachineCodeAgreesWithTheInterpreter) {
    const Target target = target_for(Isa(test::tested_level()));
    if (target.isa == Isa::none) GTEST_SKIP() << "There is no machine code at this level";
    Target mimic = target;
    mimic.isa = Isa::none;

    test::for_seeds(3000, [&](test::Random &random) {
        const Program program = random_program(random, target);
        const auto native = compile(program, target), interpreted = compile(program, mimic);
        ASSERT_EQ(native->isa(), target.isa);
        for (int call = 0; call < 2; ++call)
            ASSERT_TRUE(Call(program, random).agree(*native, *interpreted))
                << to_string(remove_dead_code(program));
    });
}

// So that a new opcode cannot be left out of the test above.
TEST(RandomPrograms, UseEveryOpcode) {
    std::set<std::string_view> unused;
    for (const OpcodeInfo &opcode : opcode_table) unused.insert(opcode.name);
    // The first is legalised away, and only the passes for the machine make the others.
    for (const char *name : {"to_bf16", "active_lanes", "leave_if_any", "move", "int_max",
                             "gather_pair", "round_pair"})
        unused.erase(name);

    // These are estimates, so they have tests of their own.
    for (const char *name : {"fraction", "reciprocal"}) unused.erase(name);

    test::Random random;
    for (int round = 0; round < 40; ++round) {
        for (const Target &target : {target_for(Isa::avx2), target_for(Isa::avx512_bf16)}) {
            const Program legal =
                remove_dead_code(legalise(random_program(random, target), target));
            for (const Node &node : legal.nodes) unused.erase(info(node.opcode).name);
        }
    }
    EXPECT_EQ(unused, std::set<std::string_view>());
}

} // namespace
} // namespace lanewise::jit
