// Tensor descriptors, against strides and sizes worked out by hand.
#include "support/trial.h"

namespace lanewise::test {
namespace {

Dims strides_of(const Desc &desc) { return {desc.strides, desc.strides + desc.rank}; }

std::string blocks_of(const Desc &desc) {
    std::string text;
    for (int k = 0; k < desc.block_count; ++k)
        text += std::to_string(desc.block_sizes[k]) + char('a' + desc.block_axes[k]);
    return text;
}

size_t size_of(const Desc &desc) { return lw_tensor_desc_size(&desc); }

/// The status of a call that is to fail, and so to leave its descriptor alone.
template <class Init, class... Rest>
lw_status failing(Init init, lw_data_type type, const Dims &dims, Rest... rest) {
    Desc desc = dense(LW_F16, {7});
    const lw_status status = init(&desc, type, int(dims.size()), dims.data(), rest...);
    EXPECT_EQ(to_string({relu, {desc}}), to_string({relu, {dense(LW_F16, {7})}}));
    return status;
}

TEST(Descriptor, Types) {
    const std::array names{"f32", "f64", "bf16", "f16"};
    const std::array<size_t, 4> sizes{4, 8, 2, 2};
    for (size_t k = 0; k < all_types.size(); ++k) {
        EXPECT_STREQ(lw_data_type_name(all_types[k]), names[k]);
        EXPECT_EQ(lw_data_type_size(all_types[k]), sizes[k]);
    }
    EXPECT_STREQ(lw_data_type_name(LW_BOOL), "bool");
    EXPECT_EQ(lw_data_type_size(LW_BOOL), 1U);
    for (int other : {0, -1, 6, 99}) {
        EXPECT_EQ(lw_data_type_name(lw_data_type(other)), nullptr);
        EXPECT_EQ(lw_data_type_size(lw_data_type(other)), 0U);
    }
}

TEST(Descriptor, Tags) {
    struct Row {
        const char *tag;
        Dims dims, strides;
        const char *blocks;
        size_t elements;
    };
    const Dims image{2, 17, 3, 5};
    for (const auto &[tag, dims, strides, blocks, elements] : std::vector<Row>{
             {nullptr, {}, {}, "", 1},
             {nullptr, image, {255, 15, 5, 1}, "", 510},
             {"nchw", image, {255, 15, 5, 1}, "", 510},
             {"abx", image, {255, 15, 5, 1}, "", 510},
             {"nhwc", image, {255, 1, 85, 17}, "", 510},
             {"acdb", image, {255, 1, 85, 17}, "", 510},
             {"axb", image, {255, 1, 85, 17}, "", 510},
             {"chwn", image, {1, 30, 10, 2}, "", 510},
             {"hwio", image, {1, 2, 170, 34}, "", 510},
             {"nChw16c", image, {480, 240, 80, 16}, "16b", 960},
             {"aBx8b", image, {360, 120, 40, 8}, "8b", 720},
             {"ABx16a16b", image, {7680, 3840, 1280, 256}, "16a16b", 7680},
             {"OIhw4i8o2i", image, {2880, 960, 320, 64}, "4b8a2b", 2880},
             {"axb", {7}, {1}, "", 7},
             {"ba", {2, 3}, {1, 2}, "", 6},
             {"ndhwc", {2, 3, 4, 5, 6}, {360, 1, 90, 18, 3}, "", 720},
             {"lkjihgfedcba",
              Dims(12, 2),
              {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048},
              "",
              4096},
         }) {
        SCOPED_TRACE(tag ? tag : "NULL");
        const Desc desc = dense(LW_BF16, dims, tag);
        EXPECT_EQ(Dims(desc.dims, desc.dims + desc.rank), dims);
        EXPECT_EQ(strides_of(desc), strides);
        EXPECT_EQ(blocks_of(desc), blocks);
        EXPECT_EQ(size_of(desc), 2 * elements);
    }
}

TEST(Descriptor, ExplicitBlocks) {
    const Dims dims{2, 17}, strides{40, 8}, sizes{4, 2}, axes{1, 0};
    Desc desc;
    ASSERT_EQ(lw_tensor_desc_init_blocked(&desc, LW_F32, 2, dims.data(), strides.data(), 2,
                                          sizes.data(), axes.data()),
              LW_SUCCESS);
    EXPECT_EQ(strides_of(desc), strides);
    EXPECT_EQ(blocks_of(desc), "4b2a");
    EXPECT_EQ(size_of(desc), 160U);
}

TEST(Descriptor, Sizes) {
    EXPECT_EQ(size_of(strided(LW_F32, {2, 3}, {10, 2})), 60U);
    EXPECT_EQ(size_of(strided(LW_F32, {2, 3}, {0, 1})), 12U);
    EXPECT_EQ(size_of(strided(LW_F32, {2, 3}, {-3, 1})), 24U);
    EXPECT_EQ(size_of(dense(LW_F64, {1 << 20, 1 << 20})), size_t{1} << 43);
    EXPECT_EQ(size_of(dense(LW_F32, {3, 0, 5}, "aBc8b")), 0U);
    Desc sliced = dense(LW_F32, {3});
    sliced.offset = 5;
    EXPECT_EQ(size_of(sliced), 32U);
    EXPECT_EQ(size_of(Desc{}), 0U);
    EXPECT_EQ(lw_tensor_desc_size(nullptr), 0U);
}

TEST(Descriptor, MalformedTags) {
    for (const char *tag :
         {"", "abc", "abcde", "abcc", "abce", "nchq", "nchw ", "axxb", "nChw", "nchw16c", "nChw16",
          "nChw0c", "nChw16h", "nChw16C", "nChw-4c", "nChw16cc", "16c", "nChw99999999999999999999c",
          "aBcd2b2b2b2b2b2b2b2b2b2b2b2b2b"})
        EXPECT_TRUE(refused(failing(lw_tensor_desc_init, LW_F32, {2, 3, 4, 5}, tag), {"tag", tag}));
}

TEST(Descriptor, BadFields) {
    const auto init = lw_tensor_desc_init;
    EXPECT_TRUE(refused(failing(init, lw_data_type(99), {2}, nullptr), {"type", "99"}));
    EXPECT_TRUE(refused(failing(init, LW_F32, Dims(13, 1), nullptr), {"rank", "13"}));
    EXPECT_TRUE(refused(failing(init, LW_F32, {2, -3}, nullptr), {"dims", "-3"}));
    EXPECT_TRUE(refused(failing(lw_tensor_desc_init_strided, LW_F32, {2}, nullptr), {"strides"}));
    Desc desc;
    EXPECT_TRUE(refused(init(&desc, LW_F32, -1, nullptr, nullptr), {"rank", "-1"}));
    EXPECT_TRUE(refused(init(&desc, LW_F32, 1, nullptr, nullptr), {"dims", "NULL"}));
    EXPECT_TRUE(refused(init(nullptr, LW_F32, 0, nullptr, nullptr), {"desc", "NULL"}));
}

TEST(Descriptor, BadBlocks) {
    const auto blocked = [](int count, int64_t size, int64_t axis) {
        const Dims strides{8}, sizes(13, size), axes(13, axis);
        return failing(lw_tensor_desc_init_blocked, LW_F32, {16}, strides.data(), count,
                       sizes.data(), axes.data());
    };
    EXPECT_TRUE(refused(blocked(13, 1, 0), {"block_count", "13"}));
    EXPECT_TRUE(refused(blocked(-1, 1, 0), {"block_count", "-1"}));
    EXPECT_TRUE(refused(blocked(1, 0, 0), {"block_sizes[0]"}));
    EXPECT_TRUE(refused(blocked(1, 8, 1), {"block_axes[0]"}));
    EXPECT_TRUE(refused(blocked(1, 8, int64_t{1} << 32), {"block_axes[0]", "4294967296"}));
    EXPECT_TRUE(refused(blocked(4, 1 << 16, 0), {"block"}));
}

TEST(Descriptor, Overflow) {
    constexpr int64_t big = int64_t{1} << 32;
    for (const Dims &dims : {Dims{big, big}, Dims{INT64_MAX}, Dims(12, 1 << 16)})
        EXPECT_TRUE(refused(failing(lw_tensor_desc_init, LW_F32, dims, nullptr), {"dims"}));
    for (int64_t stride : {INT64_MAX, INT64_MIN, big, -big})
        EXPECT_TRUE(
            refused(failing(lw_tensor_desc_init_strided, LW_F32, {big + 1}, &stride), {"strides"}));
}

} // namespace
} // namespace lanewise::test
