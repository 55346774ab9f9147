// Each round exchanges one bit of the lane's number with the same bit of the vector's.
#include "jit/ir/transpose.h"

namespace lanewise::jit {
namespace {

/// Swaps the lanes of `low` that have this bit with those of `high` that lack it.
void exchange(Value &low, Value &high, size_t bit) {
    Builder &builder = *low.builder;
    const Value a = low, b = high;
    const size_t lanes = builder.lanes();
    if (size_t(lookup_size(a)) >= 2 * lanes) {
        const auto pick = [&](size_t side) {
            const Value index = builder.table_bits(a.type(), [&](size_t lane) {
                return (lane & bit ? lanes : 0) + ((lane & ~bit) | side);
            });
            return builder.emit(Opcode::lookup_pair, a.type(), {index, a, b}, lanes);
        };
        low = pick(0);
        high = pick(bit);
        return;
    }
    const Value has_bit =
        any_bits(builder.table_bits(a.type(), [](size_t lane) { return lane; }), bit);
    const auto swapped = [&](Value value) {
        return builder.emit(Opcode::swap_lanes, a.type(), {value}, bit);
    };
    low = select(has_bit, swapped(b), a);
    high = select(has_bit, b, swapped(a));
}

} // namespace

void transpose(std::span<Value> vectors) {
    for (size_t bit = 1; bit < vectors.size(); bit *= 2)
        for (size_t k = 0; k < vectors.size(); ++k)
            if ((k & bit) == 0) exchange(vectors[k], vectors[k | bit], bit);
}

} // namespace lanewise::jit
