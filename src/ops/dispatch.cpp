#include "ops/dispatch.h"

#include "math/exp.h"
#include "ops/binary.h"
#include "ops/shorthand.h"

namespace lanewise::ops {
namespace {

struct PartEntry {
    struct {
        double forward_ulp;
    } info;
    Value (*forward)(A);
    std::array<Operation::Gradient, 3> gradients{};
};

Value choose(Value condition, jit::Term if_set, jit::Term otherwise) {
    return select(not_equal(condition, 0), if_set, otherwise);
}

/// In the order of Part.
constexpr auto parts = std::to_array<PartEntry>({
    {
        .info = {exact.forward},
        .forward = [](A a) { return choose(a.x, a.alpha, a.beta); },
        .gradients = {nullptr, [](A a, Value dy) { return choose(a.x, dy, 0); },
                      [](A a, Value dy) { return choose(a.x, 0, dy); }},
    },
    {
        .info = {exact.forward},
        .forward = [](A a) { return fma(a.x, a.alpha, a.beta); },
    },
    {
        .info = {tight.forward},
        .forward =
            [](A a) { return math::flushing_exp(a.x, 1, math::Unbounded::below, a.precision); },
    },
});

template <class Use>
auto with_entry(OpId op, Use use) {
    if (op.code >= OpId::first_part) return use(parts[op.code - OpId::first_part]);
    if (op.code >= OpId::first_binary)
        return use(binary_operations()[op.code - OpId::first_binary]);
    return use(operations()[op.code]);
}

} // namespace

Value forward(OpId op, const Arguments &arguments) {
    return with_entry(op, [&](const auto &entry) { return entry.forward(arguments); });
}

Value gradient(OpId op, const Arguments &arguments, int by, Value dy) {
    return with_entry(op, [&](const auto &entry) { return entry.gradients[by](arguments, dy); });
}

int weight_of(OpId op) {
    if (op.code == OpId(LW_BINARY_POW).code) return 80;
    if (op.code == OpId(LW_BINARY_DIV).code) return 8;
    return with_entry(
        op, [](const auto &entry) { return entry.info.forward_ulp > exact.forward ? 12 : 1; });
}

} // namespace lanewise::ops
