// A bool reads as 0 or 1 whatever its byte, and any result but a zero is stored as 1.
#include "support/trial.h"

namespace lanewise::test {
namespace {

using reference::Concat;
using reference::Reduction;
using Bytes = std::vector<uint64_t>;

Bytes bytes_of(const Tensor &tensor) {
    Bytes bytes(tensor.size());
    for (int64_t index = 0; uint64_t & byte : bytes) byte = tensor.bits(index++);
    return bytes;
}

Bytes every_byte() {
    Bytes bytes(256);
    for (size_t byte = 0; byte < bytes.size(); ++byte) bytes[byte] = byte;
    return bytes;
}

TEST(Bool, EveryByteButZeroReadsAsOne) {
    Values expected(256, 1);
    expected[0] = 0;
    for (lw_data_type type : all_types)
        for (const Problem &problem : conversions(dense(LW_BOOL, {256}), dense(type, {256})))
            EXPECT_TRUE(
                same_bits(Trial(problem).fill_bits(0, every_byte()).run().values(1), expected));
}

TEST(Bool, EveryResultButZeroIsStoredAsOne) {
    for (lw_data_type type : all_types) {
        const Values values{0, -0.0, nan, -inf, 256, 0.25, -reference::format_of(type).smallest()};
        for (int64_t length : {1, 7, 16, 33, 163}) {
            Bytes expected(length);
            for (size_t k = 0; k < expected.size(); ++k) expected[k] = k % values.size() >= 2;
            for (const Problem &problem :
                 conversions(dense(type, {length}), dense(LW_BOOL, {length}))) {
                Trial trial(problem);
                EXPECT_EQ(bytes_of(trial.fill(0, values).run()[1]), expected) << to_string(problem);
                EXPECT_TRUE(trial[1].margins_intact());
            }
        }
    }
}

TEST(Bool, CopiesKeepTheByte) {
    const Desc x = dense(LW_BOOL, {16, 16});
    for (const char *tag : {"ab", "ba", "aB32b"}) {
        const Desc y = dense(LW_BOOL, {16, 16}, tag);
        for (const Problem &problem : {Problem{Reorder{}, {x, y}}, Problem{Concat{1}, {x, y}},
                                       Problem{Concat{1, /*backward=*/true}, {x, y}}}) {
            Trial trial(problem);
            EXPECT_EQ(bytes_of(trial.fill_bits(0, every_byte()).run()[1]), every_byte());
            for (int64_t offset : reference::padding_offsets(y))
                EXPECT_EQ(trial[1].at_offset(offset), 0);
        }
    }
}

TEST(Bool, ComparisonsGiveMasks) {
    const Desc x = dense(LW_F64, {4}), mask = dense(LW_BOOL, {4});
    Trial less({Binary{LW_BINARY_LT}, {x, dense(LW_F16, {}), mask}});
    EXPECT_EQ(bytes_of(less.fill(0, {1, 2, nan, -inf}).fill(1, {2}).run()[2]), (Bytes{1, 0, 0, 1}));
}

TEST(Bool, ArithmeticOnMasksIsLogic) {
    const Desc mask = dense(LW_BOOL, {4});
    for (const auto &[op, expected] : {std::pair{LW_BINARY_MUL, Bytes{0, 0, 0, 1}},
                                       {LW_BINARY_ADD, {0, 1, 1, 1}},
                                       {LW_BINARY_SUB, {0, 1, 1, 0}},
                                       {LW_BINARY_EQ, {1, 0, 0, 1}}}) {
        Trial trial({Binary{op}, {mask, mask, mask}});
        trial.fill_bits(0, {0, 0, 2, 0x80}).fill_bits(1, {0, 0xff, 0, 1});
        EXPECT_EQ(bytes_of(trial.run()[2]), expected);
        EXPECT_EQ(bytes_of(trial.run_in_place(1)[2]), expected);
    }
}

TEST(Bool, ReductionsGiveCountAnyAndAll) {
    for (const char *tag : {"ab", "ba"}) {
        const auto of_columns = [&](lw_reduction_op op, lw_data_type type) {
            Trial trial({Reduction{op}, {dense(LW_BOOL, {512, 3}, tag), dense(type, {1, 3})}});
            return trial.fill(0, {0, 0, 1, 0, 1, 1}).run().values(1);
        };
        EXPECT_EQ(of_columns(LW_REDUCTION_SUM, LW_F32), (Values{0, 256, 512}));
        EXPECT_EQ(of_columns(LW_REDUCTION_SUM, LW_BOOL), (Values{0, 1, 1}));
        EXPECT_EQ(of_columns(LW_REDUCTION_MAX, LW_BOOL), (Values{0, 1, 1}));
        EXPECT_EQ(of_columns(LW_REDUCTION_MIN, LW_BOOL), (Values{0, 0, 1}));
    }
}

} // namespace
} // namespace lanewise::test
