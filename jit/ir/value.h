// Arithmetic on values, so that a formula reads like its mathematics. Each function is one opcode,
// and opcode.h says what it computes.
#pragma once

#include "jit/ir/builder.h"

#include <optional>

namespace lanewise::jit {

/// A value, or a number that takes the type of the values beside it.
struct Term {
    Term(Value value) : value(value) {}
    Term(double number) : number(number) {}

    Value value;
    double number = 0;
};

/// A constant of the same type as `like`.
Value constant(Value like, double number);
Value constant_bits(Value like, uint64_t bits);
/// The number in every lane, if it is known while compiling.
std::optional<double> known(Value value);

Value operator+(Term a, Term b);
Value operator-(Term a, Term b);
Value operator*(Term a, Term b);
Value operator/(Term a, Term b);
Value min(Term a, Term b);
Value max(Term a, Term b);
Value min_magnitude(Term a, Term b);
Value fma(Term a, Term b, Term c);
Value fms(Term a, Term b, Term c);
Value fnma(Term a, Term b, Term c);
Value sqrt(Value a);
Value round(Value a, Rounding rounding = Rounding::nearest_even);
Value scale(Value a, Value exponent);
Value fraction(Value a);
Value reciprocal(Value a);
Value int_to_f32(Value a);

Value operator&(Term a, Term b);
Value operator|(Term a, Term b);
Value operator^(Term a, Term b);
Value bit_clear(Term a, Term b);
Value int_add(Value a, Value b);
Value int_sub(Value a, Value b);
Value operator<<(Value a, int count);
Value operator>>(Value a, int count);

inline Value operator-(Value a) { return a ^ -0.0; }
inline Value sign_bit(Value a) { return a & -0.0; }
inline Value abs(Value a) {
    return a & constant_bits(a, ~uint64_t{} >> (65 - 8 * size_of(a.type())));
}

/// NaN if either is, and -0 is less than +0: the two orders differ only there, and the OR decides.
inline Value minimum(Value a, Value b) { return min(a, b) | min(b, a); }

Value compare(Predicate predicate, Term a, Term b);
inline Value equal(Term a, Term b) { return compare(Predicate::equal, a, b); }
inline Value not_equal(Term a, Term b) { return compare(Predicate::not_equal, a, b); }
inline Value is_nan(Value a) { return not_equal(a, a); }
inline Value operator<(Term a, Term b) { return compare(Predicate::less, a, b); }
inline Value operator<=(Term a, Term b) { return compare(Predicate::less_equal, a, b); }
inline Value operator>(Term a, Term b) { return b < a; }
inline Value operator>=(Term a, Term b) { return b <= a; }
Value int_greater(Value a, Value b);
/// Whether a has any of `bits`, which exclude the sign. The cheapest mask for `select_rare`.
inline Value any_bits(Value a, uint64_t bits) {
    return int_greater(a & constant_bits(a, bits), constant(a, 0));
}

Value select(Value mask, Term if_set, Term otherwise);
/// The one control construct. It means `select`, but what only `if_set` needs is computed only for
/// vectors in which some lane of the mask is set. No lane's result depends on its neighbours.
Value select_rare(Value mask, Term if_set, Term otherwise);

/// How many entries of this value's type `lookup` takes in one step on its target; at least 4.
int lookup_size(Value like);
/// entries[index mod size], from the low bits of `index`. The size is a power of two.
Value lookup(std::span<const double> entries, Value index);

} // namespace lanewise::jit
