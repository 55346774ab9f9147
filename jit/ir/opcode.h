#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lanewise::jit {

/// How freely a node may be moved, merged and dropped.
enum class Effect : uint8_t {
    pure,  ///< Depends on its operands alone.
    read,  ///< Stays in its block and is never merged; dropped if unused.
    write, ///< Stays in its block, in order.
};

// One row an opcode: name, arity, effect, then two sets of operands, with bit k for operand k:
// those of which one may be read from memory, and those of which the result must overwrite one.
// Operands are called a, b and c, and the node's immediate is called i.
// clang-format off
#define LANEWISE_OPCODES(X)                                                                        \
    X(constant,         0, pure,  0b000, 0b000) /* the bits i in every lane */                     \
    X(table,            0, pure,  0b000, 0b000) /* Program::tables[i], an entry a lane */          \
    X(load,             0, read,  0b000, 0b000) /* from stream i */                                \
    X(store,            1, write, 0b000, 0b000) /* to stream i */                                  \
    X(get,              0, read,  0b000, 0b000) /* variable i */                                   \
    X(set,              1, write, 0b000, 0b000) /* variable i = a; see Variable */                 \
                                                                                                   \
    X(add,              2, pure,  0b011, 0b000)                                                    \
    X(sub,              2, pure,  0b010, 0b000)                                                    \
    X(mul,              2, pure,  0b011, 0b000)                                                    \
    X(div,              2, pure,  0b010, 0b000)                                                    \
    X(min,              2, pure,  0b010, 0b000) /* a < b ? a : b, so b if either is NaN */         \
    X(max,              2, pure,  0b010, 0b000) /* a > b ? a : b, likewise */                      \
    X(min_magnitude,    2, pure,  0b010, 0b000) /* min(|a|, b); may be b if a is NaN */            \
    X(fma,              3, pure,  0b111, 0b111) /* a * b + c, rounded once */                      \
    X(fms,              3, pure,  0b111, 0b111) /* a * b - c */                                    \
    X(fnma,             3, pure,  0b111, 0b111) /* c - a * b */                                    \
    X(sqrt,             1, pure,  0b000, 0b000)                                                    \
    X(round,            1, pure,  0b000, 0b000) /* to an integer, by Rounding i */                 \
    X(scale,            2, pure,  0b010, 0b000) /* a * 2^floor(b), rounded once */                 \
    X(fraction,         1, pure,  0b000, 0b000) /* a - floor(a) to 1 ULP; 0 if a is infinite */    \
    X(reciprocal,       1, pure,  0b000, 0b000) /* 1 / a to 14 bits */                             \
                                                                                                   \
    X(bit_and,          2, pure,  0b011, 0b000) /* these four also combine masks */                \
    X(bit_or,           2, pure,  0b011, 0b000)                                                    \
    X(bit_xor,          2, pure,  0b011, 0b000)                                                    \
    X(bit_clear,        2, pure,  0b001, 0b000) /* a & ~b */                                       \
    X(int_add,          2, pure,  0b011, 0b000)                                                    \
    X(int_sub,          2, pure,  0b010, 0b000)                                                    \
    X(shift_left,       1, pure,  0b000, 0b000) /* by i bits */                                    \
    X(shift_right,      1, pure,  0b000, 0b000) /* by i bits, filling with zeros */                \
                                                                                                   \
    X(compare,          2, pure,  0b010, 0b000) /* by Predicate i */                               \
    X(int_greater,      2, pure,  0b010, 0b000) /* signed */                                       \
    X(is_subnormal,     1, pure,  0b000, 0b000)                                                    \
    X(select,           3, pure,  0b010, 0b000) /* a ? b : c */                                    \
    X(select_rare,      3, pure,  0b010, 0b000) /* the same, with b kept out of the hot loop */    \
                                                                                                   \
    X(lookup,           2, pure,  0b000, 0b000) /* b[a mod i] */                                   \
    X(lookup_pair,      3, pure,  0b100, 0b011) /* (b, c)[a mod 2i] */                             \
    X(permute,          2, pure,  0b010, 0b000) /* 32-bit word a of b, in each word */             \
    X(swap_lanes,       1, pure,  0b000, 0b000) /* lane k takes lane k xor i */                    \
    X(shuffle_words,    2, pure,  0b010, 0b000) /* see shuffle_digit */                            \
    X(shuffle_quarters, 2, pure,  0b010, 0b000)                                                    \
                                                                                                   \
    X(int_to_f32,       1, pure,  0b000, 0b000) /* signed */                                       \
    X(f32_to_f64,       1, pure,  0b001, 0b000)                                                    \
    X(f64_to_f32,       1, pure,  0b000, 0b000)                                                    \
    X(from_f16,         1, pure,  0b001, 0b000)                                                    \
    X(to_f16,           1, pure,  0b000, 0b000)                                                    \
    X(from_bf16,        1, pure,  0b001, 0b000)                                                    \
    X(to_bf16,          1, pure,  0b000, 0b000) /* by Narrowing i; legalised away */               \
    X(to_bf16_flushing, 1, pure,  0b000, 0b000) /* subnormals give zero */                         \
    X(upper_half,       1, pure,  0b000, 0b000) /* the upper 16 bits of an f32 */                  \
    X(from_byte,        1, pure,  0b001, 0b000) /* to an integer, unsigned */                      \
    X(to_byte,          1, pure,  0b000, 0b000) /* from an integer below 256 */                    \
                                                                                                   \
    /* The passes make these for the machine; a formula never does. */                             \
    X(active_lanes,     0, read,  0b000, 0b000) /* of a tail, in a step of i vectors */            \
    X(leave_if_any,     1, write, 0b000, 0b000) /* redo these vectors in the careful loop */       \
    X(int_max,          2, pure,  0b011, 0b000) /* signed, in 32-bit lanes */                      \
    X(or_masked,        3, pure,  0b100, 0b001) /* a | (b & c) */                                  \
    X(spread_halves,    2, pure,  0b000, 0b000) /* from_bf16, by the word indices b */             \
    X(gather_halves,    2, pure,  0b000, 0b000) /* upper_half, likewise */                         \
    X(gather_pair,      3, pure,  0b000, 0b001) /* that of a, then that of c, in one vector */     \
    X(round_pair,       2, pure,  0b001, 0b000) /* to_bf16_flushing, likewise */                   \
    X(move,             1, pure,  0b001, 0b000)
// clang-format on

enum class Opcode : uint8_t {
#define X(name, ...) name,
    LANEWISE_OPCODES(X)
#undef X
};

struct OpcodeInfo {
    std::string_view name;
    int arity;
    Effect effect;
    unsigned memory_operands;
    unsigned tied_operands;
};

inline constexpr std::array opcode_table{
#define X(name, arity, effect, memory, tied) OpcodeInfo{#name, arity, Effect::effect, memory, tied},
    LANEWISE_OPCODES(X)
#undef X
};

constexpr const OpcodeInfo &info(Opcode opcode) { return opcode_table[size_t(opcode)]; }

/// A shuffle fills the lower half of a group of units from a, and the upper half from b. Unit k is
/// the one that base-4 digit k of i names. Four 32-bit words are a group, and so are the two or
/// four 128-bit quarters of a vector.
constexpr int shuffle_digit(uint64_t immediate, int unit) { return int(immediate >> 2 * unit & 3); }

/// All but `not_equal` are false on NaN. The values are the quiet predicates of `vcmpps`.
enum class Predicate : uint8_t { equal = 0x00, not_equal = 0x04, less = 0x11, less_equal = 0x12 };

/// The values are the modes of `vroundps`.
enum class Rounding : uint8_t { nearest_even, down, up, towards_zero };

/// How much care `to_bf16` must take, in falling order.
enum class Narrowing : uint8_t {
    exact,
    short_nans, ///< No NaN has a payload in its lower half.
    any_ties,   ///< Nor does it matter which way ties go.
};

} // namespace lanewise::jit
