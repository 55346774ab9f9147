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
    const Opcode opcode = from == Format::f64    ? Opcode::f64_to_f32
                          : from == Format::bf16 ? Opcode::from_bf16
                                                 : Opcode::from_f16;
    return value.builder->emit(opcode, Type::f32, {value});
}

} // namespace

Value convert(Value value, Format from, Format to, Narrowing narrowing) {
    if (from == to) return value;
    const bool rounds_twice = from == Format::f64 && type_of(to) == Type::half;
    const Value single = to_f32(rounds_twice ? round_to_odd(value) : value, from);
    Builder &builder = *value.builder;
    if (to == Format::f64) return builder.emit(Opcode::f32_to_f64, Type::f64, {single});
    if (to == Format::f16) return builder.emit(Opcode::to_f16, Type::half, {single});
    if (to == Format::f32) return single;
    return builder.emit(Opcode::to_bf16, Type::half, {single}, uint64_t(narrowing));
}

} // namespace lanewise::jit
