// The builder folds, merges and hoists, but never where that could change a bit.
#include "jit/ir/value.h"
#include "jit/passes/passes.h"

#include <gtest/gtest.h>

namespace lanewise::jit {
namespace {

class Building : public testing::Test {
protected:
    Building() { builder.begin_stage(); }

    Value load(Access access = Access::contiguous) {
        return builder.load(builder.add_stream({Type::f32, access}));
    }
    Value number(double value, Type type = Type::f32) { return builder.constant(type, value); }
    const Node &node(Value value) const { return builder.node(value); }

    Builder builder{target_for(Isa::avx2), Type::f64};
};

TEST_F(Building, FoldsConstantsInTheirOwnType) {
    EXPECT_EQ(known(number(0.1) + 0.2), 0.1F + 0.2F);
    EXPECT_EQ(known(number(0.1, Type::f64) + 0.2), 0.1 + 0.2);
    EXPECT_EQ(known(fms(number(1 + 0x1p-20), 1 - 0x1p-20, 1)), -0x1p-40);
    EXPECT_EQ(known(select(number(1) < 2, abs(number(-3)), 4)), 3);
    EXPECT_EQ(known(load() + 1), std::nullopt);
}

TEST_F(Building, KeepsWhatOnlyLooksRedundant) {
    const Value x = load(), y = load();
    EXPECT_EQ(node(x + 0).opcode, Opcode::add); // -0 + 0 is +0.
    EXPECT_EQ(node(x * 0).opcode, Opcode::mul);
    EXPECT_EQ(node(x * y + x).opcode, Opcode::add);
    EXPECT_NE(((x + 1) + 2).id, (x + 3).id);
    EXPECT_NE(min(x, y).id, min(y, x).id);
    EXPECT_NE(number(0.0).id, number(-0.0).id);
    EXPECT_NE(number(0).id, number(0, Type::f64).id);
    EXPECT_NE((x < y).id, (x <= y).id);
}

TEST_F(Building, MergesEqualPureNodes) {
    const Value x = load(), first = x * 2 + 1;
    EXPECT_EQ((x * 2 + 1).id, first.id);
    const std::array entries{1.0, 2.0};
    const Value table = builder.table(Type::f32, entries);
    EXPECT_EQ(builder.table(Type::f32, entries).id, table.id);
}

TEST_F(Building, NeverMergesReadsAcrossAWrite) {
    const Value before = load();
    builder.store(0, before + 1);
    EXPECT_NE(builder.load(0).id, before.id);

    const int variable = builder.add_variable({Type::f32});
    const Value old = builder.get(variable);
    builder.set(variable, before);
    EXPECT_NE(builder.get(variable).id, old.id);
}

TEST_F(Building, HoistsAsFarAsTheOperandsAllow) {
    const Value scalar = load(Access::scalar), row = load(Access::per_row), lane = load();
    EXPECT_EQ(node(scalar * 2).block, entry_block);
    EXPECT_EQ(node(scalar * row).block, setup_block(0));
    EXPECT_EQ(node(row * lane).block, body_block(0));
    builder.end_stage();
    builder.begin_stage();
    EXPECT_EQ(node(row * 3).block, setup_block(0));
    EXPECT_EQ(node(row * load(Access::per_row)).block, setup_block(1));
}

TEST_F(Building, DeadCodeGoes) {
    const Value x = load(), unused = load() / x;
    builder.store(0, x * x);
    EXPECT_EQ(node(unused).opcode, Opcode::div);
    builder.end_stage();
    EXPECT_EQ(to_string(remove_dead_code(std::move(builder).finish())),
              "body 0:\n  %0 = f32 load\n  %1 = f32 mul %0 %0\n  store %1\n");
}

} // namespace
} // namespace lanewise::jit
