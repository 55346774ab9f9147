// Views, against a list of where each element lies, and their refusals.
#include "support/trial.h"

#include <fmt/ranges.h>
#include <set>

namespace lanewise::test {
namespace {

using reference::Coordinates;
using Offsets = std::vector<int64_t>;

constexpr int64_t limit = int64_t{1} << 56;
constexpr int64_t highest = std::numeric_limits<int64_t>::max(), lowest = -highest - 1;

Dims dims_of(const Desc &desc) { return {desc.dims, desc.dims + desc.rank}; }
std::string text_of(const Desc &desc) { return to_string({relu, {desc}}); }

/// In row-major order.
Offsets offsets_of(const Desc &desc) {
    Offsets offsets(reference::element_count(desc));
    for (int64_t index = 0; int64_t & offset : offsets)
        offset = reference::offset_of(desc, reference::coordinates_of(desc, index++));
    return offsets;
}

/// A call of the library, with its arguments after `view` and `desc`.
struct Call {
    std::string text;
    std::function<lw_status(Desc *, const Desc *)> run;

    /// Also checks that it works in place, and that a refusal changes nothing.
    lw_status apply(Desc &desc) const {
        const Desc before = desc, other = dense(LW_F16, {7});
        Desc apart = other;
        const lw_status status = run(&apart, &before);
        EXPECT_EQ(run(&desc, &desc), status);
        EXPECT_EQ(text_of(apart), text_of(status == LW_SUCCESS ? desc : other));
        EXPECT_TRUE(status == LW_SUCCESS || text_of(desc) == text_of(before));
        return status;
    }
    lw_status on(Desc desc) const { return apply(desc); }
};

Desc operator|(Desc desc, const Call &call) {
    EXPECT_EQ(call.apply(desc), LW_SUCCESS) << call.text << ": " << lw_last_error();
    return desc;
}

Call expand_dims(int axis, int count) {
    return {fmt::format("expand_dims {} {}", axis, count),
            [=](auto... descs) { return lw_tensor_desc_expand_dims(descs..., axis, count); }};
}
Call squeeze(int axis, int count) {
    return {fmt::format("squeeze {} {}", axis, count),
            [=](auto... descs) { return lw_tensor_desc_squeeze(descs..., axis, count); }};
}
Call reshape(const Dims &dims) {
    return {fmt::format("reshape {}", dims), [=](auto... descs) {
                return lw_tensor_desc_reshape(descs..., int(dims.size()), dims.data());
            }};
}
Call permute(const std::vector<int> &order) {
    return {fmt::format("permute {}", order),
            [=](auto... descs) { return lw_tensor_desc_permute(descs..., order.data()); }};
}
Call slice(int axis, int64_t start, int64_t count, int64_t step = 1) {
    return {fmt::format("slice {} {} {} {}", axis, start, count, step), [=](auto... descs) {
                return lw_tensor_desc_slice(descs..., axis, start, count, step);
            }};
}
Call broadcast(const Dims &dims) {
    return {fmt::format("broadcast {}", dims), [=](auto... descs) {
                return lw_tensor_desc_broadcast(descs..., int(dims.size()), dims.data());
            }};
}

/// A call and its meaning, which knows nothing of layouts.
struct Step {
    Call call;
    Dims dims;
    /// The parent's coordinates for the view's. Without it, the row-major order is kept.
    std::function<Coordinates(Coordinates)> source = nullptr;
    bool always_works = false;

    Offsets offsets(const Desc &parent) const {
        if (!source) return offsets_of(parent);
        const Desc view = dense(LW_F32, dims);
        Offsets offsets = offsets_of(view);
        for (int64_t &index : offsets)
            index = reference::offset_of(parent, source(reference::coordinates_of(view, index)));
        return offsets;
    }
};

/// Whether plain strides could give these offsets.
bool is_strided(const Dims &dims, const Offsets &offsets) {
    if (offsets.empty()) return true;
    Desc desc = dense(LW_F32, dims);
    desc.offset = offsets[0];
    for (int axis = 0; axis < desc.rank; ++axis)
        if (dims[axis] > 1) desc.strides[axis] = offsets[desc.strides[axis]] - offsets[0];
    return offsets_of(desc) == offsets;
}

/// Its elements and padding are all apart, so that any mistaken offset shows.
Desc random_desc(Random &random) {
    Desc desc = dense(LW_F32, Dims(random.one_in(8) ? LW_MAX_RANK : random.between(0, 4), 1));
    desc.offset = random.between(-9, 9);
    int64_t stride = 1;
    Dims blocks(desc.rank, 1);
    desc.block_count = desc.rank > 0 ? random.pick({0, 0, 1, 1, 2, 3}) : 0;
    for (int k = 0; k < desc.block_count; ++k) {
        desc.block_axes[k] = int(random.between(0, desc.rank - 1));
        desc.block_sizes[k] = random.pick({1, 2, 2, 3, 4, 4});
        blocks[desc.block_axes[k]] *= desc.block_sizes[k];
        stride *= desc.block_sizes[k];
    }
    std::vector<int> order = random.permutation(desc.rank);
    if (random.one_in(2)) std::ranges::sort(order, std::greater{});
    for (int axis : order) {
        if (stride < 200) desc.dims[axis] = random.one_in(40) ? 0 : random.pick({1, 2, 3, 4, 6, 8});
        desc.strides[axis] = random.one_in(8) ? -stride : stride;
        stride *= (desc.dims[axis] + blocks[axis] - 1) / blocks[axis];
        if (random.one_in(8)) ++stride;
    }
    return desc;
}

Step random_reshape(Random &random, const Desc &desc) {
    const int64_t count = reference::element_count(desc);
    Dims dims(random.between(count == 1 ? 0 : 1, 5), 1);
    if (dims.empty()) return {reshape(dims), dims};
    int64_t left = count;
    for (int64_t &size : dims) {
        do size = random.between(1, 12);
        while (left % size != 0);
        left /= size;
    }
    const int64_t rest = random.between(0, std::ssize(dims) - 1);
    dims[rest] *= left;
    Dims given = dims;
    if (random.one_in(3)) given[rest] = -1;
    return {reshape(given), dims};
}

Step random_slice(Random &random, const Desc &desc) {
    Dims dims = dims_of(desc);
    const int axis = int(random.between(0, desc.rank - 1));
    const int64_t step = random.pick({1, 1, 1, 1, 2, 3, 4, -1, -2, -4});
    const int64_t start = random.one_in(3) ? 0 : random.between(0, dims[axis]);
    int64_t most = 0;
    for (int64_t index = start; index >= 0 && index < dims[axis]; index += step) ++most;
    dims[axis] = most == 0 || random.one_in(2) ? most : random.between(1, most);
    return {slice(axis - random.pick({0, desc.rank}), start, dims[axis], step), dims,
            [=](Coordinates at) {
                at[axis] = start + at[axis] * step;
                return at;
            }};
}

Step random_step(Random &random, const Desc &desc) {
    Dims dims = dims_of(desc);
    const int axis = int(random.between(0, desc.rank));
    const int added = int(random.between(0, std::min(2, LW_MAX_RANK - desc.rank)));
    switch (random.between(0, 7)) {
    case 0:
        dims.insert(dims.begin() + axis, added, 1);
        return {expand_dims(axis, added), dims, nullptr, true};
    case 1: {
        int count = 0;
        for (; axis < std::ssize(dims) && dims[axis] == 1; ++count) dims.erase(dims.begin() + axis);
        return {squeeze(axis, count), dims};
    }
    case 2: {
        const std::vector<int> order = random.permutation(desc.rank);
        for (int k = 0; k < desc.rank; ++k) dims[k] = desc.dims[order[k]];
        const auto source = [=](Coordinates at) {
            Coordinates own{};
            for (int k = 0; k < desc.rank; ++k) own[order[k]] = at[k];
            return own;
        };
        return {permute(order), dims, source, true};
    }
    case 3: {
        dims.insert(dims.begin(), added, 1);
        for (int64_t count = reference::element_count(desc); int64_t & size : dims)
            if (size == 1 && count < 200) count *= size = random.between(1, 3);
        const auto source = [=](Coordinates at) {
            Coordinates own{};
            for (int k = 0; k < desc.rank; ++k) own[k] = desc.dims[k] == 1 ? 0 : at[k + added];
            return own;
        };
        return {broadcast(dims), dims, source};
    }
    case 4:
    case 5: return random_reshape(random, desc);
    default: return desc.rank > 0 ? random_slice(random, desc) : random_reshape(random, desc);
    }
}

TEST(Views, RandomChains) {
    for_seeds(2000, [](Random &random) {
        Desc desc = random_desc(random);
        const Offsets padding = reference::padding_offsets(desc);
        const std::set<int64_t> may_be_zeroed(padding.begin(), padding.end());
        for (int length = 0; length < 5; ++length) {
            const Step step = random_step(random, desc);
            SCOPED_TRACE(step.call.text + " of " + text_of(desc));
            const Offsets expected = step.offsets(desc);
            if (const lw_status status = step.call.apply(desc); status != LW_SUCCESS) {
                ASSERT_TRUE(refused(status, {"need a copy"}, LW_UNSUPPORTED));
                ASSERT_FALSE(step.always_works || expected.empty());
                // Without blocks, a refusal must mean that no strides would do.
                ASSERT_TRUE(desc.block_count > 0 || !is_strided(step.dims, expected));
                continue;
            }
            ASSERT_EQ(dims_of(desc), step.dims);
            ASSERT_EQ(offsets_of(desc), expected);
            for (int64_t offset : reference::padding_offsets(desc))
                ASSERT_TRUE(may_be_zeroed.contains(offset)) << offset;
        }
    });
}

/// The gradient of expand_dims is squeeze, with the same arguments.
TEST(Views, ExpandDimsAndItsGradient) {
    const Desc x = dense(LW_F64, {2, 3}), y = dense(LW_F64, {2, 1, 1, 3});
    for (int axis : {1, -3})
        for (const auto &[view, plain] :
             {std::pair{x | expand_dims(axis, 2), y}, std::pair{y | squeeze(axis, 2), x}}) {
            Values from{1, -2, 3, -4, 5, -6}, to(6);
            Primitive({identity, {view, plain}}).execute({from.data(), to.data()});
            EXPECT_TRUE(same_bits(to, from));
        }
}

TEST(Views, WritingASliceLeavesTheOtherElements) {
    const Desc whole = dense(LW_F32, {2, 20, 3}, "aBc8b");
    for (const auto &[start, count] : {std::pair{8, 8}, {8, 12}, {0, 3}, {9, 5}, {16, 2}}) {
        Tensor parent(whole);
        parent.fill([](int64_t) { return 7; });
        const Desc view = whole | slice(1, start, count);
        std::vector<float> ones(2 * count * 3, 1);
        Primitive({relu, {dense(LW_F32, dims_of(view)), view}})
            .execute({ones.data(), parent.data()});
        for (int64_t index = 0; index < parent.size(); ++index) {
            const int64_t channel = index / 3 % 20;
            ASSERT_EQ(parent.get(index), channel >= start && channel < start + count ? 1 : 7);
        }
    }
}

TEST(Views, BlocksAreKeptWhereTheyCanBe) {
    const auto blocked = [](const Dims &dims, const char *tag = "aBx16b") {
        return dense(LW_F32, dims, tag);
    };
    const Desc x = blocked({2, 32, 3, 5}), padded = blocked({2, 24, 3, 5});
    for (const auto &[view, expected] : std::vector<std::pair<Desc, Desc>>{
             {padded | reshape({2, 24, -1}), blocked({2, 24, 15})},
             {padded | reshape({2, 3, 8, 15}), blocked({2, 3, 8, 15}, "aBCd2b8c")},
             {padded | permute({0, 2, 3, 1}), blocked({2, 3, 5, 24}, "aDbc16d")},
             {x | reshape({64, 15}), blocked({64, 15}, "Ab16a")},
             {x | reshape({2, 2, 16, 15}), blocked({2, 2, 16, 15}, "abCd16c")},
             {blocked({2, 1, 3, 5}) | reshape({2, 1, 15}), blocked({2, 1, 15})},
             {blocked({2, 1, 3}) | squeeze(1, 1), strided(LW_F32, {2, 3}, {48, 16})},
             {blocked({2, 1, 3}) | broadcast({2, 4, 3}), strided(LW_F32, {2, 4, 3}, {48, 0, 16})},
             {blocked({2, 24, 1}) | reshape({2, 8, 3}), strided(LW_F32, {2, 8, 3}, {32, 3, 1})},
             {x | slice(1, 0, 2, 16), strided(LW_F32, {2, 2, 3, 5}, {480, 240, 80, 16})},
         }) {
        SCOPED_TRACE(text_of(expected));
        EXPECT_EQ(dims_of(view), dims_of(expected));
        EXPECT_EQ(offsets_of(view), offsets_of(expected));
        EXPECT_EQ(reference::padding_offsets(view), reference::padding_offsets(expected));
    }
}

TEST(Views, WhatNeedsACopySaysWhy) {
    const auto check = [](const Desc &desc, const Call &call, std::string_view why) {
        EXPECT_TRUE(refused(call.on(desc), {"need a copy", why}, LW_UNSUPPORTED)) << call.text;
    };
    const Desc x = dense(LW_F32, {2, 48, 3}, "aBc16b"), w = dense(LW_F32, {8, 1, 3}, "ABc4a4b");
    check(dense(LW_F32, {2, 3}, "ba"), reshape({-1}), "dims [6] need a copy of desc, f32[2,3]:1,2");
    check(x, reshape({2, 144}), "not evenly spaced");
    check(x, reshape({2, 2, 24, 3}), "against its blocks");
    check(x, slice(1, 0, 20), "whole blocks of 16 along axis 1");
    check(x, slice(1, 47, 48, -1), "start 47, count 48 and step -1");
    check(dense(LW_F32, {8, 8, 3}, "ABc4a4b"), slice(1, 0, 1), "within another axis's");
    check(w, squeeze(1, 1), "against its blocks");
    check(w, broadcast({8, 2, 3}), "repeat axis 1");
}

TEST(Views, BadArguments) {
    const Desc x = dense(LW_F32, {2, 1, 6});
    constexpr int most = std::numeric_limits<int>::max(), least = -most - 1;
    for (const auto &[call, message] : std::vector<std::pair<Call, std::string_view>>{
             {expand_dims(4, 1), "axis is 4 and count 1, but the view has rank 4"},
             {expand_dims(-1, 2), "axis is -1 and count 2"},
             {expand_dims(least, 1), "axis is -2147483648"},
             {expand_dims(0, -1), "count is -1"},
             {expand_dims(0, 10), "count is 10, but must be from 0 to 9"},
             {expand_dims(0, most), "count is 2147483647"},
             {squeeze(1, 2), "axis is 1 and count 2, but desc has dims [2, 1, 6]"},
             {squeeze(-4, 1), "axis is -4 and count 1, but desc has rank 3"},
             {squeeze(most, most), "axis is 2147483647"},
             {squeeze(1, -1), "count is -1"},
             {reshape({5, 2}), "dims [5, 2] do not make the 12 elements"},
             {reshape({5, -1}), "dims [5, -1] do not make the 12 elements"},
             {reshape({highest, highest, 12}), "do not make the 12 elements"},
             {reshape({-1, -1}), "dims [-1, -1] must not be negative"},
             {reshape({-2, -6}), "dims [-2, -6] must not be negative"},
             {reshape({0, -1}), "dims [0, -1] have a 0"},
             {reshape(Dims(13, 1)), "rank 13"},
             {permute({0, 1, 3}), "order [0, 1, 3]"},
             {permute({0, 2, -1}), "order [0, 2, -1]"},
             {slice(3, 0, 1), "axis is 3, but desc has rank 3"},
             {slice(2, 0, -1), "count is -1"},
             {slice(2, 0, 1, 0), "step is 0"},
             {slice(2, 1, 6), "start 1, count 6 and step 1 leave axis 2 of desc, which has size 6"},
             {slice(2, -1, 1), "start -1"},
             {slice(2, 6, 1, -1), "start 6"},
             {slice(2, 7, 0), "start 7"},
             {slice(2, 3, 3, -2), "step -2"},
             {slice(2, 5, 3, lowest), "leave axis 2"},
             {slice(2, 0, highest, highest), "leave axis 2"},
             {broadcast({1, 6}), "dims are [1, 6] and desc has [2, 1, 6]"},
             {broadcast({2, 3, 1}), "dims are [2, 3, 1]"},
             {broadcast({2, -1, 6}), "dims [2, -1, 6] must be from 0"},
             {broadcast({2, limit, 6}), "over 2^56 elements"},
             {broadcast(Dims(13, 1)), "rank 13"},
         })
        EXPECT_TRUE(refused(call.on(x), {message})) << call.text;
}

TEST(Views, NullAndInvalidDescriptors) {
    const Desc x = dense(LW_F32, {1}), zeroed{};
    Desc view = x;
    for (const Call &call : {expand_dims(0, 1), squeeze(0, 1), reshape({1}), permute({0}),
                             slice(0, 0, 1), broadcast({2})}) {
        EXPECT_TRUE(refused(call.run(nullptr, &x), {"view is NULL"}));
        EXPECT_TRUE(refused(call.run(&view, nullptr), {"desc is NULL"}));
        EXPECT_TRUE(refused(call.run(&view, &zeroed), {"desc: type 0"}));
    }
    for (const auto to_shape : {lw_tensor_desc_reshape, lw_tensor_desc_broadcast}) {
        EXPECT_TRUE(refused(to_shape(&view, &x, 1, nullptr), {"dims is NULL"}));
        EXPECT_TRUE(refused(to_shape(&view, &x, -1, x.dims), {"rank -1"}));
    }
    EXPECT_TRUE(refused(lw_tensor_desc_permute(&view, &x, nullptr), {"order is NULL"}));
    EXPECT_EQ(text_of(view), text_of(x));
}

TEST(Views, DimsMayBeThoseOfTheView) {
    Desc view = dense(LW_F32, {3, 2});
    const Desc x = dense(LW_F32, {6});
    ASSERT_EQ(lw_tensor_desc_reshape(&view, &x, view.rank, view.dims), LW_SUCCESS);
    EXPECT_EQ(text_of(view), text_of(dense(LW_F32, {3, 2})));
}

TEST(Views, Extremes) {
    // A stride that is never taken may be anything, and so may such a step.
    const Desc row = strided(LW_F32, {1, 4}, {highest, 2});
    EXPECT_EQ(offsets_of(row | slice(0, 0, 1, highest) | reshape({2, 2})), (Offsets{0, 2, 4, 6}));
    EXPECT_EQ(offsets_of(row | slice(1, 3, 1, lowest)), Offsets{6});
    const Desc empty = strided(LW_F32, {0, limit, limit}, {lowest, highest, lowest});
    EXPECT_EQ(dims_of(empty | slice(1, 9, 5, 7) | reshape({3, -1})), (Dims{3, 0}));
    EXPECT_TRUE(refused(reshape({0, highest}).on(empty), {"dims", "from 0 to 2^56"}));
    EXPECT_EQ(dims_of(row | broadcast({0, 4})), (Dims{0, 4}));

    Desc longest = dense(LW_F32, {limit});
    EXPECT_EQ(offsets_of(longest | slice(0, limit - 1, 2, 1 - limit)), (Offsets{limit - 1, 0}));
    EXPECT_EQ((longest | reshape({2, -1})).strides[0], limit / 2);
    longest.offset = limit;
    EXPECT_TRUE(refused(slice(0, 1, 1).on(longest), {"view: offset", "beyond 2^56"}));

    // Cutting a block in two would make a thirteenth.
    const Desc nested = dense(LW_F32, {16384, 3}, "Ab2a2a2a2a2a2a2a2a2a2a2a4a");
    EXPECT_TRUE(refused(reshape({-1, 2, 3}).on(nested), {"need a copy"}, LW_UNSUPPORTED));
}

} // namespace
} // namespace lanewise::test
