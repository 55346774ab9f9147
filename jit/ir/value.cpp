#include "jit/ir/value.h"

#include <algorithm>
#include <bit>

namespace lanewise::jit {
namespace {

Value like(Term a, Term b) { return a.value.builder ? a.value : b.value; }

Value resolve(Term term, Value like) {
    return term.value.builder ? term.value : constant(like, term.number);
}

Value unary(Opcode opcode, Value a, uint64_t immediate = 0) {
    return a.builder->emit(opcode, a.type(), {a}, immediate);
}

Value binary(Opcode opcode, Term a, Term b) {
    const Value any = like(a, b);
    return any.builder->emit(opcode, any.type(), {resolve(a, any), resolve(b, any)});
}

Value ternary(Opcode opcode, Term a, Term b, Term c) {
    const Value any = like(like(a, b), c);
    return any.builder->emit(opcode, any.type(),
                             {resolve(a, any), resolve(b, any), resolve(c, any)});
}

Value choose(Opcode opcode, Value mask, Term if_set, Term otherwise) {
    Builder &builder = *mask.builder;
    Value any = like(if_set, otherwise);
    if (!any.builder) any = builder.constant(is_wide(mask.type()) ? Type::f64 : Type::f32, 0);
    return builder.emit(opcode, any.type(), {mask, resolve(if_set, any), resolve(otherwise, any)});
}

} // namespace

Value constant(Value like, double number) { return like.builder->constant(like.type(), number); }

Value constant_bits(Value like, uint64_t bits) {
    return like.builder->constant_bits(like.type(), bits);
}

std::optional<double> known(Value value) {
    const Node &node = value.builder->node(value);
    if (node.opcode != Opcode::constant) return std::nullopt;
    return node.type == Type::f64 ? std::bit_cast<double>(node.immediate)
                                  : std::bit_cast<float>(uint32_t(node.immediate));
}

Value operator+(Term a, Term b) { return binary(Opcode::add, a, b); }
Value operator-(Term a, Term b) { return binary(Opcode::sub, a, b); }
Value operator*(Term a, Term b) { return binary(Opcode::mul, a, b); }
Value operator/(Term a, Term b) { return binary(Opcode::div, a, b); }
Value min(Term a, Term b) { return binary(Opcode::min, a, b); }
Value max(Term a, Term b) { return binary(Opcode::max, a, b); }
Value min_magnitude(Term a, Term b) { return binary(Opcode::min_magnitude, a, b); }
Value fma(Term a, Term b, Term c) { return ternary(Opcode::fma, a, b, c); }
Value fms(Term a, Term b, Term c) { return ternary(Opcode::fms, a, b, c); }
Value fnma(Term a, Term b, Term c) { return ternary(Opcode::fnma, a, b, c); }
Value sqrt(Value a) { return unary(Opcode::sqrt, a); }
Value round(Value a, Rounding rounding) { return unary(Opcode::round, a, uint64_t(rounding)); }
Value scale(Value a, Value exponent) { return binary(Opcode::scale, a, exponent); }
Value fraction(Value a) { return unary(Opcode::fraction, a); }
Value reciprocal(Value a) { return unary(Opcode::reciprocal, a); }
Value int_to_f32(Value a) { return unary(Opcode::int_to_f32, a); }

Value operator&(Term a, Term b) { return binary(Opcode::bit_and, a, b); }
Value operator|(Term a, Term b) { return binary(Opcode::bit_or, a, b); }
Value operator^(Term a, Term b) { return binary(Opcode::bit_xor, a, b); }
Value bit_clear(Term a, Term b) { return binary(Opcode::bit_clear, a, b); }
Value int_add(Value a, Value b) { return binary(Opcode::int_add, a, b); }
Value int_sub(Value a, Value b) { return binary(Opcode::int_sub, a, b); }

Value operator<<(Value a, int count) { return unary(Opcode::shift_left, a, count); }
Value operator>>(Value a, int count) { return unary(Opcode::shift_right, a, count); }

Value compare(Predicate predicate, Term a, Term b) {
    const Value any = like(a, b);
    return any.builder->emit(Opcode::compare, mask_for(any.type()),
                             {resolve(a, any), resolve(b, any)}, uint64_t(predicate));
}

Value int_greater(Value a, Value b) {
    return a.builder->emit(Opcode::int_greater, mask_for(a.type()), {a, b});
}

Value select(Value mask, Term if_set, Term otherwise) {
    return choose(Opcode::select, mask, if_set, otherwise);
}

Value select_rare(Value mask, Term if_set, Term otherwise) {
    return choose(Opcode::select_rare, mask, if_set, otherwise);
}

int lookup_size(Value like) {
    // A table spans at most two values, which are short if the kernel has a wider type.
    return std::clamp(like.target().lookup_bytes / size_of(like.type()), 4,
                      2 * like.builder->lanes());
}

Value lookup(std::span<const double> entries, Value index) {
    Builder &builder = *index.builder;
    const Type type = index.type();
    const size_t half = entries.size() / 2;
    if (entries.size() > size_t(lookup_size(index))) {
        const Value lower = lookup(entries.first(half), index);
        const Value upper = lookup(entries.last(half), index);
        return select(any_bits(index, half), upper, lower);
    }
    if (entries.size() <= size_t(builder.lanes()))
        return builder.emit(Opcode::lookup, type, {index, builder.table(type, entries)},
                            entries.size());
    return builder.emit(
        Opcode::lookup_pair, type,
        {index, builder.table(type, entries.first(half)), builder.table(type, entries.last(half))},
        half);
}

} // namespace lanewise::jit
