// No byte outside a tensor is touched, not even by a load whose lanes go unused.
#include "support/random_problem.h"
#include "support/trial.h"

#include <deque>
#include <sys/mman.h>
#include <unistd.h>

namespace lanewise::test {
namespace {

/// A copy of some bytes that starts or ends at a page which faults on any access.
class Fenced {
public:
    Fenced(std::span<const std::byte> bytes, bool at_end) {
        const size_t page = getpagesize(), room = (bytes.size() + page - 1) / page * page;
        size_ = room + 2 * page;
        pages_ = mmap(nullptr, size_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        std::byte *inside = static_cast<std::byte *>(pages_) + page;
        if (pages_ == MAP_FAILED || mprotect(inside, room, PROT_READ | PROT_WRITE) != 0)
            throw std::bad_alloc();
        copy_ = {inside + (at_end ? room - bytes.size() : 0), bytes.size()};
        std::ranges::copy(bytes, copy_.begin());
    }
    Fenced(const Fenced &) = delete;
    ~Fenced() { munmap(pages_, size_); }

    std::span<std::byte> bytes() const { return copy_; }

private:
    void *pages_;
    size_t size_;
    std::span<std::byte> copy_;
};

void check_fenced(const Problem &problem) {
    for (bool at_end : {false, true}) {
        Trial trial(problem);
        Pointers pointers = trial.fill_inputs(Random(), &Random::eventful).pointers();
        std::deque<Fenced> fenced;
        for (size_t slot = 0; slot < pointers.size(); ++slot) {
            const auto bytes = pointers[slot] ? trial[slot].bytes() : std::span<std::byte>();
            std::byte *copy = fenced.emplace_back(bytes, at_end).bytes().data();
            if (pointers[slot])
                pointers[slot] = copy + (static_cast<std::byte *>(pointers[slot]) - bytes.data());
        }
        trial.primitive().execute(pointers);
        for (size_t slot = 0; slot < pointers.size(); ++slot)
            if (pointers[slot]) std::ranges::copy(fenced[slot].bytes(), trial[slot].bytes().data());
        EXPECT_TRUE(trial.is_right());
    }
}

class Bounds : public testing::TestWithParam<lw_data_type> {};

/// The widest loop takes 8 vectors of 16 lanes; after it come whole vectors and a tail.
constexpr int64_t beyond_widest_loop = 8 * 16 + 2 * 16 + 1;

TEST_P(Bounds, EveryLength) {
    const Desc slope = dense(GetParam(), {});
    for (int64_t length = 0; length <= beyond_widest_loop; ++length) {
        const Desc x = dense(GetParam(), {length});
        check_fenced({relu, {x, x}});
        check_fenced({Reorder{}, {x, x}});
        check_fenced({add, {slope, x, x}});
        check_fenced({Prelu{LW_PRELU_ALL}, {x, slope, x, x, slope}});
        if (GetParam() == LW_F64)
            check_fenced({identity, {dense(LW_F16, {length}), x, dense(LW_F32, {length})}});
        else
            check_fenced({Eltwise{LW_ELTWISE_EXP}, {x, x}});
    }
}

TEST_P(Bounds, EveryStridedLength) {
    for (int64_t length = 0; length <= beyond_widest_loop; ++length)
        check_fenced({identity,
                      {strided(GetParam(), {length}, {-2}), strided(GetParam(), {length}, {2}),
                       strided(GetParam(), {length}, {3})}});
}

TEST_P(Bounds, ShortRows) {
    for (int64_t channels : {1, 2, 3, 5, 8, 17}) {
        const Desc w = dense(GetParam(), {channels});
        for (const Dims &dims : {Dims{1, channels, 3}, {5, channels, 2}, {3, channels, 49}}) {
            for (const char *tag : {"ncw", "nwc", "nCw8c"}) {
                const Desc x = dense(GetParam(), dims, tag);
                check_fenced({per_channel, {x, w, x}});
                check_fenced({per_channel, {x, w, x, x, w}});
            }
        }
    }
    const Desc x = dense(GetParam(), {4096, 3}), w = dense(GetParam(), {3});
    check_fenced({per_channel, {x, w, x, x, w}});
}

TEST_P(Bounds, RowsOfEveryLength) {
    using namespace reference;
    for (int64_t length = 0; length <= beyond_widest_loop; ++length) {
        const Desc x = dense(GetParam(), {2, length}), each = dense(GetParam(), {2, 1});
        const Desc row = dense(GetParam(), {length}), both = dense(GetParam(), {2, 2 * length});
        check_fenced({Reduction{LW_REDUCTION_MAX}, {x, each}});
        check_fenced({Softmax{LW_SOFTMAX, 1}, {x, x}});
        check_fenced({Norm{LW_LAYER_NORM, 1}, {x, row, row, x, each, each}});
        check_fenced({Select{}, {dense(LW_BOOL, {length}), x, each, x}});
        check_fenced({Concat{1}, {x, x, both}});
    }
}

INSTANTIATE_TEST_SUITE_P(, Bounds, testing::ValuesIn(all_types),
                         [](const auto &test) { return lw_data_type_name(test.param); });

TEST(BoundsOfAnyLayout, RandomProblems) {
    for_seeds(1400, [](Random &random) {
        check_fenced(random_problem(random, random.pick({30, 300, 5000})));
    });
}

TEST(BoundsOfAnyLayout, SlenderProblems) {
    for_seeds(250, [](Random &random) {
        check_fenced(slender_problem(random, random.between(4000, 12'000)));
    });
}

} // namespace
} // namespace lanewise::test
