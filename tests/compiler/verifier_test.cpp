// The verifier refuses what a back end would get silently wrong.
#include "jit/ir/value.h"

#include <gtest/gtest.h>

namespace lanewise::jit {
namespace {

enum { f32_stream, f64_stream, half_stream, row_stream };

/// The verifier's message for a stage with this body, which is given a loaded f32 value.
std::string complaint(void (*body)(Builder &, Value), bool ends = true) {
    Builder builder(target_for(Isa::avx2), Type::f64);
    for (Type type : {Type::f32, Type::f64, Type::half})
        builder.add_stream({type, Access::contiguous});
    builder.add_stream({Type::f32, Access::per_row});
    builder.begin_stage();
    body(builder, builder.load(f32_stream));
    Program program = std::move(builder).finish();
    if (!ends) program.stages.clear();
    try {
        verify(program);
    } catch (const std::logic_error &error) {
        return error.what();
    }
    return "";
}

#define EXPECT_REFUSED(fault, ...)                                                                 \
    EXPECT_PRED_FORMAT2(                                                                           \
        testing::IsSubstring, fault,                                                               \
        complaint([]([[maybe_unused]] Builder &b, [[maybe_unused]] Value x) { __VA_ARGS__; }))

void squares(Builder &builder, Value x) { builder.store(f32_stream, x * x); }

TEST(Verifier, AcceptsASoundProgram) { EXPECT_EQ(complaint(squares), ""); }

TEST(Verifier, RefusesAMissingStage) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "never ends", complaint(squares, /*ends=*/false));
}

TEST(Verifier, RefusesWrongTypes) {
    EXPECT_REFUSED("wrong type", x + b.load(f64_stream));
    EXPECT_REFUSED("wrong type", x < b.load(f64_stream));
    EXPECT_REFUSED("wrong type", b.store(f64_stream, x));
    EXPECT_REFUSED("wrong type", b.set(b.add_variable({Type::f64}), x));
    EXPECT_REFUSED("wrong type", select(x, x, x));
    EXPECT_REFUSED("wrong type", select(b.load(f64_stream) < 0, x, x));
    EXPECT_REFUSED("wrong type", b.emit(Opcode::from_f16, Type::f32, {x}));
}

// 16-bit lanes are packed, and masks may be single bits, so no instruction would fit them.
TEST(Verifier, RefusesArithmeticOnHalvesAndMasks) {
    EXPECT_REFUSED("wrong type", b.load(half_stream) + b.load(half_stream));
    EXPECT_REFUSED("wrong type", b.load(half_stream) < b.load(half_stream));
    EXPECT_REFUSED("wrong type", select(x < 0, b.load(half_stream), b.load(half_stream)));
    EXPECT_REFUSED("wrong type", int_add(x < 0, x < 1));
    EXPECT_REFUSED("wrong type", select(x < 0, x < 1, x < 2));
}

TEST(Verifier, RefusesWhatAStageCannotAddress) {
    EXPECT_REFUSED("outside its step", b.load(f32_stream, /*vector=*/1));
    EXPECT_REFUSED("mixes panels", b.load(b.add_stream({Type::f32, Access::per_step})));
    EXPECT_REFUSED("too wide", b.load(b.add_stream({Type::f32, Access::tile, 1000})));
}

TEST(Verifier, RefusesValuesOutOfReach) {
    EXPECT_REFUSED("does not reach", b.end_stage(), b.store(row_stream, x));
    EXPECT_REFUSED("does not reach", b.end_stage(), b.begin_stage(), b.store(f32_stream, x));
    EXPECT_REFUSED("does not reach", b.store(f32_stream, Value{&b, 99}));
}

TEST(Verifier, RefusesMisplacedLoadsAndStores) {
    EXPECT_REFUSED("loads after a store", b.store(f32_stream, x), b.load(f64_stream));
    EXPECT_REFUSED("wrong block", b.store(row_stream, x));
    EXPECT_REFUSED("wrong block", b.end_stage(), b.load(f32_stream));
}

} // namespace
} // namespace lanewise::jit
