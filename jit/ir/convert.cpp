#include "jit/ir/convert.h"

namespace lanewise::jit {
namespace {

/// Rounds an f64 to odd at 13 bits. That is two more than f16 has, so the final rounding decides
/// as it would have from the full value; and few enough to pass through f32 exactly, even at the
/// bottom of bf16's range.
Value round_to_odd(Value wide) {
    const Value dropped = constant_bits(wide, (uint64_t{1} << (53 - 13)) - 1);
    const Value sticky = int_add(wide & dropped, dropped);
    return bit_clear(wide | sticky, dropped);
}

Value to_f32(Value value, Format from) {
    if (from == Format::f32) return value;
    if (type_of(from) == Type::byte) {
        const Value word = value.builder->emit(Opcode::from_byte, Type::f32, {value});
        return from == Format::byte ? word : min(int_to_f32(word), 1);
    }
    const Opcode opcode = from == Format::f64    ? Opcode::f64_to_f32
                          : from == Format::bf16 ? Opcode::from_bf16
                                                 : Opcode::from_f16;
    return value.builder->emit(opcode, Type::f32, {value});
}

} // namespace

Value convert(Value value, Format from, Format to, Narrowing narrowing) {
    if (from == to) return value;
    const bool rounds_twice = from == Format::f64 && type_of(to) == Type::half;
    if (to == Format::boolean && from == Format::f64) value = select(not_equal(value, 0), 1, 0);
    const Value single = to_f32(rounds_twice ? round_to_odd(value) : value, from);
    Builder &builder = *value.builder;
    if (to == Format::f64) return builder.emit(Opcode::f32_to_f64, Type::f64, {single});
    if (to == Format::f16) return builder.emit(Opcode::to_f16, Type::half, {single});
    if (to == Format::f32) return single;
    if (to == Format::byte) return builder.emit(Opcode::to_byte, Type::byte, {single});
    if (to == Format::boolean)
        return builder.emit(Opcode::to_byte, Type::byte,
                            {select(not_equal(single, 0), constant_bits(single, 1), 0)});
    return builder.emit(Opcode::to_bf16, Type::half, {single}, uint64_t(narrowing));
}

} // namespace lanewise::jit
