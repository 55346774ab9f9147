// Concat puts each part where it belongs, and split, its gradient, gives the parts back.
#include "checks/creation.h"
#include "checks/finite_differences.h"

#include <numeric>

namespace lanewise::test {
namespace {

using reference::Concat;
using Parts = std::vector<std::optional<Desc>>;

Problem concat_of(int axis, Parts parts, const std::optional<Desc> &whole) {
    parts.push_back(whole);
    return {Concat{axis}, parts};
}

Problem split_of(int axis, Parts parts, const std::optional<Desc> &whole) {
    parts.insert(parts.begin(), whole);
    return {backward_of(Concat{axis}), parts};
}

/// Whole numbers that every type holds, and that repeat at no distance a layout would have.
Values labels(int64_t count) {
    Values values(count);
    for (int64_t index = 0; index < count; ++index) values[index] = double(index % 251 + 1);
    return values;
}

/// Splits a labelled tensor, and concatenates the right parts.
void check_both_ways(int axis, const Parts &parts, const Desc &whole) {
    Trial split(split_of(axis, parts, whole)), concat(concat_of(axis, parts, whole));
    SCOPED_TRACE(to_string(concat.problem()).substr(0, 500));
    const Values joined = labels(split[0].size());
    EXPECT_TRUE(split.fill(0, joined).run().is_right());

    const int64_t rounds = std::reduce(whole.dims, whole.dims + (axis + whole.rank) % whole.rank,
                                       int64_t{1}, std::multiplies());
    std::vector<Values> pieces(parts.size());
    for (auto next = joined.begin(); next != joined.end();) {
        for (size_t part = 0; part < parts.size(); ++part) {
            const int64_t run = concat[part].size() / rounds;
            pieces[part].insert(pieces[part].end(), next, next + run);
            next += run;
        }
    }
    for (size_t part = 0; part < parts.size(); ++part) {
        ASSERT_TRUE(same_bits(split.values(1 + part), pieces[part])) << "part " << part;
        concat.fill(part, pieces[part]);
    }
    EXPECT_TRUE(concat.run().is_right());
    EXPECT_TRUE(same_bits(concat.values(parts.size()), joined));
}

/// Parts with these sizes on an axis, which replace what `dims` has there.
void check_sizes(lw_data_type type, Dims dims, int axis, const Dims &sizes,
                 const char *part_tag = nullptr, const char *whole_tag = nullptr) {
    int64_t &size_on_axis = dims[(axis + dims.size()) % dims.size()];
    Parts parts;
    for (int64_t size : sizes) {
        size_on_axis = size;
        parts.emplace_back(dense(type, dims, part_tag));
    }
    size_on_axis = std::reduce(sizes.begin(), sizes.end());
    check_both_ways(axis, parts, dense(type, dims, whole_tag));
}

TEST(Concat, RowsSideBySide) {
    Trial trial(
        concat_of(-1, {dense(LW_F32, {2, 1}), dense(LW_F32, {2, 2})}, dense(LW_F32, {2, 3})));
    EXPECT_EQ(trial.fill(0, {1, 2}).fill(1, {3, 4, 5, 6}).run().values(2),
              (Values{1, 3, 4, 2, 5, 6}));
}

TEST(Concat, ThreePartsOnEachAxis) {
    for (lw_data_type type : all_types)
        for (int axis = -3; axis < 3; ++axis) check_sizes(type, {2, 2, 5}, axis, {2, 1, 4});
}

TEST(Concat, SplitMatchesFiniteDifferences) {
    const Parts parts{dense(LW_F64, {2, 2, 5}), dense(LW_F64, {2, 1, 5}), dense(LW_F64, {2, 4, 5})};
    const Desc whole = dense(LW_F64, {2, 7, 5});
    Trial concat(concat_of(1, parts, whole)), split(split_of(1, parts, whole));
    concat.fill_inputs();
    split.fill_inputs(Random(1)).run();
    for (size_t part = 0; part < parts.size(); ++part)
        check_finite_differences(concat, part, split.values(0), split.values(1 + part));
}

TEST(Concat, NarrowPartsOfManyRows) {
    for (lw_data_type type : {LW_F32, LW_F64, LW_BF16})
        for (const Dims &sizes : {Dims{1, 1}, {1, 1, 1}, {3, 1}, {2, 7, 10}})
            check_sizes(type, {1 + scaled(2100), 0}, 1, sizes);
}

TEST(Concat, PartsThatStartAndEndInsideBlocks) {
    for (const Dims &sizes : {Dims{3, 17, 5}, {16, 1, 16}, {1, 2, 3}, {7, 40}, {8, 8, 4}})
        for (const char *part_tag : {"nchw", "nhwc", "nChw4c", "nChw16c"})
            for (const char *whole_tag : {"nchw", "nChw8c", "nChw16c", "ABcd4b2a2b"})
                check_sizes(LW_F32, {3, 0, 2, 5}, 1, sizes, part_tag, whole_tag);
}

TEST(Concat, BlocksOnAnotherAxis) {
    for (int axis : {0, 2, 3})
        for (const char *part_tag : {"nchw", "nChw4c", "nChw16c"})
            check_sizes(LW_BF16, {2, 19, 3, 5}, axis, {1, 3}, part_tag, "nChw16c");
}

TEST(Concat, EachPartHasItsOwnTypeAndLayout) {
    const Parts parts{dense(LW_F64, {5, 3}, "ba"), strided(LW_F16, {5, 20}, {-50, 2}),
                      dense(LW_BF16, {5, 9}, "Ab4a"), dense(LW_F32, {5, 1})};
    for (lw_data_type type : all_types) check_both_ways(1, parts, dense(type, {5, 33}));
}

// An f64 part must not draw the others through a conversion, which would quiet their NaNs.
TEST(Concat, PartsOfTheWholesTypeKeepEveryBit) {
    for (const auto &[type, signalling_nan] :
         {std::pair<lw_data_type, uint64_t>{LW_F32, 0xff800001},
          {LW_BF16, 0x7f81},
          {LW_F16, 0x7c01}}) {
        const Parts parts{dense(type, {3, 2}), dense(LW_F64, {3, 1})};
        const Desc whole = dense(type, {3, 3});
        Trial concat(concat_of(1, parts, whole)), split(split_of(1, parts, whole));
        EXPECT_EQ(concat.fill_bits(0, {signalling_nan}).run()[2].bits(4), signalling_nan);
        EXPECT_EQ(split.fill_bits(0, {signalling_nan}).run()[1].bits(3), signalling_nan);
    }
}

TEST(Concat, EmptyPartsNeedNoMemory) {
    check_sizes(LW_F32, {2, 0, 3}, 1, {0, 5, 0, 0, 2, 0}, "aBc4b", "aBc8b");

    const Desc none = dense(LW_F32, {0}), two = dense(LW_F32, {2});
    std::array<float, 2> part{1, 2}, whole{}, again{};
    Primitive(concat_of(0, {none, two}, two)).execute({nullptr, part.data(), whole.data()});
    Primitive(split_of(0, {two, none}, two)).execute({whole.data(), again.data(), nullptr});
    EXPECT_EQ(again, part);
    EXPECT_EQ(Primitive(concat_of(0, {none, none}, none)).try_execute(Pointers(3)), LW_SUCCESS);
}

TEST(Concat, OnePartInPlace) {
    const Desc x = dense(LW_F32, {3, 50});
    for (const Problem &problem : {concat_of(1, {x}, x), split_of(1, {x}, x)})
        EXPECT_EQ(Trial(problem).fill(0, labels(150)).run_in_place(0).values(1), labels(150));
}

TEST(Concat, ThousandsOfParts) {
    Dims sizes(20 + scaled(3000));
    for (size_t part = 0; part < sizes.size(); ++part) sizes[part] = int64_t(part % 5);
    check_sizes(LW_F32, {2, 0, 3}, 1, sizes);
    check_sizes(LW_F16, {2, 0, 3}, 1, sizes, "acb", "aBc16b");
}

TEST(Concat, TheMostParts) {
    Parts parts(LW_MAX_TENSORS, dense(LW_F64, {1}));
    const Desc whole = dense(LW_F64, {LW_MAX_TENSORS});
    Values original = labels(LW_MAX_TENSORS), pieces(LW_MAX_TENSORS), reversed(LW_MAX_TENSORS);
    Pointers pointers{original.data()};
    for (double &piece : pieces) pointers.push_back(&piece);
    Primitive(split_of(0, parts, whole)).execute(pointers);
    pointers.front() = reversed.data();
    Primitive(concat_of(0, parts, whole)).execute({pointers.rbegin(), pointers.rend()});
    EXPECT_TRUE(same_bits(reversed, {original.rbegin(), original.rend()}));

    parts.emplace_back(dense(LW_F64, {0}));
    for (const auto problem_of : {concat_of, split_of})
        EXPECT_TRUE(refused(create(problem_of(0, parts, whole)), {"count"}, LW_UNSUPPORTED));
}

TEST(Concat, RefusedShapes) {
    const Desc part = dense(LW_F32, {2, 3}), whole = dense(LW_F32, {2, 6}), one = dense(LW_F32, {});
    for (const auto &[problem_of, parts_name, whole_name] :
         {std::tuple{&concat_of, "srcs", "dst"}, {&split_of, "dsts", "src"}}) {
        for (int axis : {2, -3, INT32_MIN})
            EXPECT_TRUE(refused(create(problem_of(axis, {part, part}, whole)), {"axis"}));
        EXPECT_TRUE(refused(create(problem_of(0, {one}, one)), {"axis"}));
        for (const Desc &misfit : {dense(LW_F32, {1, 3}), dense(LW_F32, {2, 3, 1}), Desc{}})
            EXPECT_TRUE(refused(create(problem_of(1, {part, misfit}, whole)), {parts_name}));
        for (const Parts &parts : {Parts{part}, Parts{part, part, part}})
            EXPECT_TRUE(refused(create(problem_of(1, parts, whole)), {whole_name}));
        EXPECT_TRUE(refused(create(problem_of(1, {part, part}, {})), {whole_name}));

        // Sizes that add up only if their sum wraps around.
        const Desc vast = strided(LW_F32, {0, int64_t{1} << 56}, {1, 0});
        EXPECT_TRUE(refused(create(problem_of(1, Parts(256, vast), dense(LW_F32, {0, 0}))), {}));
    }
}

TEST(Concat, RefusedArrays) {
    const Desc x = dense(LW_F32, {2});
    lw_primitive_desc *pd = nullptr;
    for (int count : {0, -1}) {
        EXPECT_TRUE(refused(lw_concat_desc_create(&pd, 0, count, &x, &x, nullptr), {"count"}));
        EXPECT_TRUE(refused(lw_split_desc_create(&pd, 0, &x, count, &x, nullptr), {"count"}));
    }
    EXPECT_TRUE(refused(lw_concat_desc_create(&pd, 0, 1, nullptr, &x, nullptr), {"srcs"}));
    EXPECT_TRUE(refused(lw_split_desc_create(&pd, 0, &x, 1, nullptr, nullptr), {"dsts"}));
}

TEST(Concat, RefusedPointers) {
    const Desc part = dense(LW_F32, {2}), whole = dense(LW_F32, {4});
    const Primitive concat(concat_of(0, {part, part}, whole)),
        split(split_of(0, {part, part}, whole));
    std::array<float, 8> data{};
    EXPECT_TRUE(refused(concat.try_execute({&data[4], nullptr, &data[0]}), {"srcs"}));
    EXPECT_TRUE(refused(concat.try_execute({&data[4], &data[1], &data[0]}), {"srcs", "dst"}));
    EXPECT_TRUE(refused(split.try_execute({&data[0], &data[4], &data[5]}), {"dsts"}));
    EXPECT_EQ(concat.try_execute({&data[4], &data[4], &data[0]}), LW_SUCCESS);
}

} // namespace
} // namespace lanewise::test
