// Each opcode against plain C++. The random programs compare with the interpreter, and this is
// what holds the interpreter itself.
#include "jit/ir/convert.h"
#include "jit/ir/fold.h"
#include "jit/ir/transpose.h"
#include "jit/kernel.h"
#include "reference/formats.hpp"
#include "support/random.h"
#include "support/settings.h"

#include <bit>
#include <functional>
#include <gtest/gtest.h>
#include <numeric>

namespace lanewise::jit {
namespace {

using test::inf, test::nan;

Target target() { return target_for(Isa(test::tested_level())); }

/// Runs a finished stage on one row of contiguous streams.
void run(Builder &builder, std::initializer_list<void *> arrays, size_t length) {
    std::vector<std::byte *> pointers;
    for (void *array : arrays) pointers.push_back(static_cast<std::byte *>(array));
    const std::vector<Step> steps(pointers.size());
    const auto kernel = compile(std::move(builder).finish(), target());
    ASSERT_EQ(kernel->isa(), target().isa);
    (*kernel)(pointers.data(), steps.data(), 1, length, length);
}

Value load(Builder &builder, Type type) {
    return builder.load(builder.add_stream({type, Access::contiguous}));
}

void store(Value value, Access access = Access::contiguous) {
    value.builder->store(value.builder->add_stream({value.type(), access}), value);
}

template <class Real>
class Opcodes : public testing::Test {
protected:
    using Bits = std::conditional_t<sizeof(Real) == 8, uint64_t, uint32_t>;
    using Limits = std::numeric_limits<Real>;
    static constexpr Type type = sizeof(Real) == 8 ? Type::f64 : Type::f32;

    static Bits bits(Real value) { return std::bit_cast<Bits>(value); }
    static Real real(Bits value) { return std::bit_cast<Real>(value); }

    /// On every triple of some awkward values, both alone and beside wider lanes.
    static void check(const std::function<Value(Value, Value, Value)> &formula,
                      const std::function<Real(Real, Real, Real)> &expected) {
        const std::vector<double> values{0,
                                         -0.0,
                                         1,
                                         -1,
                                         0.1,
                                         -2.5,
                                         3 + 0x1p-21,
                                         Limits::max(),
                                         -130,
                                         inf,
                                         -inf,
                                         nan,
                                         7 * Limits::denorm_min()};
        std::vector<Real> a, b, c;
        for (double x : values)
            for (double y : values)
                for (double z : values) a.push_back(x), b.push_back(y), c.push_back(z);

        for (Type widest : {type, Type::f64}) {
            Builder builder(target(), widest);
            builder.begin_stage();
            const Value x = load(builder, type), y = load(builder, type), z = load(builder, type);
            store(formula(x, y, z));
            std::vector<Real> results(a.size());
            run(builder, {a.data(), b.data(), c.data(), results.data()}, a.size());
            for (size_t k = 0; k < a.size(); ++k) {
                const Real right = expected(a[k], b[k], c[k]);
                ASSERT_TRUE(std::isnan(right) ? std::isnan(results[k])
                                              : bits(results[k]) == bits(right))
                    << a[k] << ", " << b[k] << ", " << c[k] << " give " << results[k] << ", not "
                    << right << ", in " << builder.lanes() << " lanes";
            }
        }
    }
};

using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Opcodes, Reals);

#define OF_ABC(...)                                                                                \
    [&]([[maybe_unused]] auto a, [[maybe_unused]] auto b, [[maybe_unused]] auto c) {               \
        return __VA_ARGS__;                                                                        \
    }
#define CHECK(formula, expected)                                                                   \
    do {                                                                                           \
        SCOPED_TRACE(#formula);                                                                    \
        this->check(OF_ABC(formula), OF_ABC(expected));                                            \
    } while (false)

TYPED_TEST(Opcodes, Arithmetic) {
    CHECK(a + b, a + b);
    CHECK(a - b, a - b);
    CHECK(a * b, a * b);
    CHECK(a / b, a / b);
    CHECK(min(a, b), a < b ? a : b);
    CHECK(max(a, b), a > b ? a : b);
    CHECK(fma(a, b, c), std::fma(a, b, c));
    CHECK(fms(a, b, c), std::fma(a, b, -c));
    CHECK(fnma(a, b, c), std::fma(-a, b, c));
    CHECK(sqrt(a), std::sqrt(a));
    CHECK(round(a), std::nearbyint(a));
    CHECK(round(a, Rounding::down), std::floor(a));
    CHECK(round(a, Rounding::up), std::ceil(a));
    CHECK(round(a, Rounding::towards_zero), std::trunc(a));
    if (!target().has_scale) return;
    CHECK(scale(a, select(abs(b) < 200, b, 0)),
          std::ldexp(a, std::abs(b) < 200 ? std::floor(b) : 0));
}

TYPED_TEST(Opcodes, Estimates) {
    if (!target().has_scale) GTEST_SKIP() << "This back end has no estimates";
    const auto is_near = [](Value a, Value b, double error) {
        return select(abs(a - b) <= error, 1, 0);
    };
    CHECK(
        is_near(fraction(a), select(equal(abs(a), inf), 0, a - round(a, Rounding::down)), 0x1p-23),
        !std::isnan(a));
    CHECK(select(abs(a) < 1000, is_near(reciprocal(a) * a, constant(a, 1), 0x1p-14), 0),
          std::isnormal(a) && std::abs(a) < 1000);
    CHECK(select(equal(abs(a), inf), reciprocal(a), 0), std::isinf(a) ? 1 / a : 0);
}

TYPED_TEST(Opcodes, Bits) {
    const auto bits = &TestFixture::bits;
    const auto real = &TestFixture::real;
    CHECK(-a, -a);
    CHECK(abs(a), std::abs(a));
    CHECK(a & b, real(bits(a) & bits(b)));
    CHECK(a | b, real(bits(a) | bits(b)));
    CHECK(a | (b & c), real(bits(a) | (bits(b) & bits(c))));
    CHECK(select(is_nan(a), 0, min_magnitude(a, 3)), std::isnan(a) ? 0 : std::fmin(std::abs(a), 3));
    CHECK(a ^ b, real(bits(a) ^ bits(b)));
    CHECK(bit_clear(a, b), real(bits(a) & ~bits(b)));
    CHECK(int_add(a, b), real(bits(a) + bits(b)));
    CHECK(int_sub(a, b), real(bits(a) - bits(b)));
    CHECK(a << 5, real(bits(a) << 5));
    CHECK(a >> 23, real(bits(a) >> 23));
}

TYPED_TEST(Opcodes, Masks) {
    using Signed = std::make_signed_t<typename TestFixture::Bits>;
    CHECK(select(equal(a, b), c, 5), a == b ? c : 5);
    CHECK(select(is_nan(a), b, c), std::isnan(a) ? b : c);
    CHECK(select(a < b, c, 0), a < b ? c : 0);
    CHECK(select(a <= b, 0, c), a <= b ? 0 : c);
    CHECK(select(int_greater(a, b), c, 5), Signed(this->bits(a)) > Signed(this->bits(b)) ? c : 5);
    CHECK(select((a < b) & (b < c), 1, 2), a < b && b < c ? 1 : 2);
    CHECK(select((a < b) | (b < c), 1, 2), a < b || b < c ? 1 : 2);
    CHECK(select((a < b) ^ (b < c), 1, 2), (a < b) != (b < c) ? 1 : 2);
    CHECK(select(bit_clear(a < b, b < c), 1, 2), a < b && !(b < c) ? 1 : 2);
    CHECK(select_rare(equal(a, c), b / c, b + c), a == c ? b / c : b + c);
}

TYPED_TEST(Opcodes, Lookup) {
    std::vector<double> entries(64);
    std::iota(entries.begin(), entries.end(), 100);
    for (size_t size : {2, 4, 8, 16, 32, 64})
        CHECK(lookup(std::span(entries).first(size), int_sub(int_add(a, b), c)),
              100 + (this->bits(a) + this->bits(b) - this->bits(c)) % size);
}

// Whole numbers add exactly in any order.
TYPED_TEST(Opcodes, RowFold) {
    for (const Stage stage : {Stage{0}, Stage{1}, Stage{4}}) {
        for (size_t length : {1, 3, 16, 17, 64, 255, 1000}) {
            Builder builder(target(), this->type);
            builder.begin_stage(stage);
            const int chains = builder.add_variable({this->type, /*ways=*/4});
            const RowFold sum(addition, load(builder, this->type) + 1, chains, 0, stage.run > 0);
            builder.end_stage();
            store(fold_lanes(addition, sum.lane_totals(), builder.lanes()), Access::per_row);

            std::vector<TypeParam> terms(length);
            std::iota(terms.begin(), terms.end(), 0);
            TypeParam total = -1;
            run(builder, {terms.data(), &total}, length);
            EXPECT_EQ(total, length * (length + 1) / 2) << "runs of " << stage.run;
        }
    }
}

// Each column gains a number of its own, which must come back in that column of each row.
TYPED_TEST(Opcodes, Transposes) {
    if (target().isa == Isa::none) GTEST_SKIP() << "The interpreter's vectors are too long";
    for (int width = 1; width <= 32; ++width) {
        Builder builder(target(), this->type);
        builder.begin_stage();
        const int stream = builder.add_stream({this->type, Access::contiguous, width});
        Vectors vectors(width);
        for (int k = 0; k < width; ++k) vectors[k] = builder.load(stream, k);
        vectors = to_columns(vectors);
        for (int k = 0; k < width; ++k) vectors[k] = vectors[k] + 10000 * k;
        vectors = to_rows(vectors);
        for (int k = 0; k < width; ++k) builder.store(stream, vectors[k], k);
        builder.end_stage();

        const size_t rows = 37;
        std::vector<TypeParam> matrix(rows * width + 1);
        std::iota(matrix.begin(), matrix.end(), 0);
        run(builder, {matrix.data()}, rows);
        for (size_t k = 0; k < matrix.size(); ++k)
            ASSERT_EQ(matrix[k], k + 10000 * (k % width)) << "width " << width;
    }
}

// With or without the instruction, down to the payload of a NaN.
TEST(Bf16Rounding, GivesTheSameBitsOnEveryBackEnd) {
    std::vector<uint32_t> singles;
    for (uint32_t upper : {0x0000, 0x0001, 0x007f, 0x0080, 0x3f80, 0x3f81, 0x7f7f, 0x7f80, 0x7fff})
        for (uint32_t lower : {0x0000, 0x0001, 0x7fff, 0x8000, 0x8001, 0xffff})
            for (uint32_t sign : {0, 1}) singles.push_back(sign << 31 | upper << 16 | lower);

    for (Type widest : {Type::f32, Type::f64}) {
        Builder builder(target(), widest);
        builder.begin_stage();
        store(convert(load(builder, Type::f32), Format::f32, Format::bf16));
        std::vector<uint16_t> halves(singles.size());
        run(builder, {singles.data(), halves.data()}, singles.size());
        for (size_t k = 0; k < singles.size(); ++k) {
            const auto value = std::bit_cast<float>(singles[k]);
            EXPECT_EQ(halves[k], std::isnan(value) ? singles[k] >> 16 | 0x40
                                                   : reference::to_bits16(LW_BF16, value))
                << std::hex << singles[k];
        }
    }
}

} // namespace
} // namespace lanewise::jit
