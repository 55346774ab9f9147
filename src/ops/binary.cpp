// One entry an operation, in the order of lw_binary_op.
#include "ops/binary.h"

#include "math/pow.h"
#include "ops/shorthand.h"

#include <algorithm>

namespace lanewise::ops {
namespace {

constexpr BinaryOperation::Reads neither{false, false}, src0{true, false}, src1{false, true},
    both{};

constexpr lw_binary_info differentiable(const char *name, Bounds bounds) {
    return {name, bounds.forward, bounds.backward, 1};
}

template <jit::Predicate predicate, bool is_mirrored = false>
constexpr BinaryOperation comparison(lw_binary_op op, const char *name) {
    return {op, {name, exact.forward, 0, 0}, [](A a) {
                return select(is_mirrored ? compare(predicate, a.alpha, a.x)
                                          : compare(predicate, a.x, a.alpha),
                              1, 0);
            }};
}

Value unchanged(A, Value dy) { return dy; }

/// The gradient of an extreme by an operand that loses if `low` is below `high`.
Value share(Value low, Value high, Value dy) {
    const Value unless_lost = select(equal(low, high), 0.5 * dy, dy);
    return select(low < high, 0, unless_lost);
}

/// a / b^2, without overflow or underflow on the way.
Value over_square(Value a, Value b) {
    const Value q = a / b, is_subnormal = (abs(q) > 0) & (abs(q) < math::least_normal(q));
    return select_rare(is_subnormal, a / (b * b), q / b);
}

using jit::Predicate;

constexpr auto table = std::to_array<BinaryOperation>({
    {
        .op = LW_BINARY_ADD,
        .info = differentiable("add", exact),
        .forward = [](A a) { return a.x + a.alpha; },
        .gradients = {unchanged, unchanged},
        .reads = {neither, neither},
    },
    {
        .op = LW_BINARY_SUB,
        .info = differentiable("sub", exact),
        .forward = [](A a) { return a.x - a.alpha; },
        .gradients = {unchanged, [](A, Value dy) { return -dy; }},
        .reads = {neither, neither},
    },
    {
        .op = LW_BINARY_MUL,
        .info = differentiable("mul", exact),
        .forward = [](A a) { return a.x * a.alpha; },
        .gradients = {[](A a, Value dy) { return dy * a.alpha; },
                      [](A a, Value dy) { return dy * a.x; }},
        .reads = {src1, src0},
    },
    {
        .op = LW_BINARY_DIV,
        .info = differentiable("div", exact_forward),
        .forward = [](A a) { return a.x / a.alpha; },
        .gradients = {[](A a, Value dy) { return dy / a.alpha; },
                      [](A a, Value dy) { return -over_square(a.x, a.alpha) * dy; }},
        .reads = {src1, both},
    },
    {
        .op = LW_BINARY_POW,
        .info = differentiable("pow", usual),
        .forward = [](A a) { return math::pow(a.x, constant(a.x, 1), a.alpha, a.precision); },
        .gradients = {[](A a, Value dy) {
                          const Value term =
                              math::pow_gradient(a.x, constant(a.x, 1), a.alpha, dy, a.precision);
                          return select(equal(a.alpha, 0), 0, term);
                      },
                      [](A a, Value dy) {
                          return math::pow_gradient_by_exponent(a.x, a.alpha, dy, a.precision);
                      }},
    },
    {
        .op = LW_BINARY_MIN,
        .info = differentiable("min", exact),
        .forward = [](A a) { return minimum(a.x, a.alpha); },
        .gradients = {[](A a, Value dy) { return share(a.alpha, a.x, dy); },
                      [](A a, Value dy) { return share(a.x, a.alpha, dy); }},
    },
    {
        .op = LW_BINARY_MAX,
        .info = differentiable("max", exact),
        .forward = [](A a) { return -minimum(-a.x, -a.alpha); },
        .gradients = {[](A a, Value dy) { return share(a.x, a.alpha, dy); },
                      [](A a, Value dy) { return share(a.alpha, a.x, dy); }},
    },
    comparison<Predicate::equal>(LW_BINARY_EQ, "eq"),
    comparison<Predicate::not_equal>(LW_BINARY_NE, "ne"),
    comparison<Predicate::less>(LW_BINARY_LT, "lt"),
    comparison<Predicate::less_equal>(LW_BINARY_LE, "le"),
    comparison<Predicate::less, true>(LW_BINARY_GT, "gt"),
    comparison<Predicate::less_equal, true>(LW_BINARY_GE, "ge"),
});

static_assert(std::ranges::all_of(table, [](const BinaryOperation &entry) {
    return &entry == &table[entry.op];
}));

} // namespace

std::span<const BinaryOperation> binary_operations() { return table; }

} // namespace lanewise::ops
