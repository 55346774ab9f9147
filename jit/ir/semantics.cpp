#include "jit/ir/semantics.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/format.h>
#include <stdexcept>

namespace lanewise::jit {
namespace {

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 8, uint64_t, uint32_t>;

template <class Real>
Real as(uint64_t lane) {
    return std::bit_cast<Real>(BitsOf<Real>(lane));
}
uint64_t bits(float value) { return std::bit_cast<uint32_t>(value); }
uint64_t bits(double value) { return std::bit_cast<uint64_t>(value); }

uint64_t f16_to_f32(uint64_t half) {
    const uint64_t sign = (half & 0x8000) << 16, magnitude = half & 0x7fff;
    if (magnitude >= 0x7c00) return sign | 0x7f800000 | magnitude << 13;
    if (magnitude < 0x0400) return sign | bits(float(magnitude) * 0x1p-24F);
    return sign | ((magnitude << 13) + ((127 - 15) << 23));
}

uint64_t shift_right_to_even(uint64_t value, uint64_t count) {
    return (value + (uint64_t{1} << (count - 1)) - 1 + (value >> count & 1)) >> count;
}

uint64_t f32_to_f16(uint64_t single) {
    const uint64_t sign = single >> 16 & 0x8000, magnitude = single & 0x7fffffff;
    const uint64_t exponent = magnitude >> 23, fraction = magnitude & 0x7fffff;
    if (magnitude > 0x7f800000) return sign | 0x7e00 | fraction >> 13;
    if (exponent >= 127 + 16) return sign | 0x7c00;
    if (exponent < 127 - 25) return sign;
    if (exponent < 127 - 14) return sign | shift_right_to_even(fraction | 0x800000, 126 - exponent);
    return sign | shift_right_to_even(magnitude - ((127 - 15) << 23), 13);
}

uint64_t f32_to_bf16_flushing(uint64_t single) {
    if (std::isnan(as<float>(single))) return single >> 16 | 0x40;
    if ((single & 0x7f800000) == 0) return single >> 16 & 0x8000;
    return shift_right_to_even(single, 16);
}

/// As `vscalefps`, in which an infinite exponent overrides a quiet NaN.
template <class Real>
Real scale(Real value, Real exponent) {
    if (std::isnan(exponent)) return exponent;
    if (std::isinf(exponent))
        return (std::isnan(value) ? 1 : value) * (exponent > 0 ? exponent : 0);
    return std::ldexp(value, int(std::clamp<Real>(std::floor(exponent), -5000, 5000)));
}

template <class Real>
void evaluate_as(const Node &node, int lanes, uint64_t *result, const uint64_t *a,
                 const uint64_t *b, const uint64_t *c) {
    using Bits = BitsOf<Real>;
    using Signed = std::make_signed_t<Bits>;
    const uint64_t i = node.immediate;
    const auto each = [&](auto lane) {
        for (int k = 0; k < lanes; ++k) result[k] = lane(k);
    };
    const auto binary = [&](auto f) {
        each([&](int k) { return bits(f(as<Real>(a[k]), as<Real>(b[k]))); });
    };
    const auto fused = [&](Real product_sign, Real addend_sign) {
        each([&](int k) {
            return bits(std::fma(product_sign * as<Real>(a[k]), as<Real>(b[k]),
                                 addend_sign * as<Real>(c[k])));
        });
    };
    const auto mask = [&](auto holds) { each([&](int k) { return holds(k) ? ~Bits{} : Bits{}; }); };
    const auto compare = [&](auto f) {
        mask([&](int k) { return f(as<Real>(a[k]), as<Real>(b[k])); });
    };

    switch (node.opcode) {
    case Opcode::add: return binary(std::plus{});
    case Opcode::sub: return binary(std::minus{});
    case Opcode::mul: return binary(std::multiplies{});
    case Opcode::div: return binary(std::divides{});
    case Opcode::min: return binary([](Real x, Real y) { return x < y ? x : y; });
    case Opcode::max: return binary([](Real x, Real y) { return x > y ? x : y; });
    case Opcode::fma: return fused(1, 1);
    case Opcode::fms: return fused(1, -1);
    case Opcode::fnma: return fused(-1, 1);
    case Opcode::scale: return binary(scale<Real>);

    case Opcode::bit_and: return each([&](int k) { return a[k] & b[k]; });
    case Opcode::bit_or: return each([&](int k) { return a[k] | b[k]; });
    case Opcode::bit_xor: return each([&](int k) { return a[k] ^ b[k]; });
    case Opcode::bit_clear: return each([&](int k) { return a[k] & ~b[k]; });
    case Opcode::int_add: return each([&](int k) { return Bits(a[k] + b[k]); });
    case Opcode::int_sub: return each([&](int k) { return Bits(a[k] - b[k]); });
    case Opcode::shift_left: return each([&](int k) { return Bits(a[k] << i); });
    case Opcode::shift_right: return each([&](int k) { return a[k] >> i; });

    case Opcode::compare:
        switch (Predicate(i)) {
        case Predicate::equal: return compare(std::equal_to{});
        case Predicate::not_equal: return compare(std::not_equal_to{});
        case Predicate::less: return compare(std::less{});
        case Predicate::less_equal: return compare(std::less_equal{});
        }
        break;
    case Opcode::int_greater: return mask([&](int k) { return Signed(a[k]) > Signed(b[k]); });
    case Opcode::is_subnormal:
        return mask([&](int k) { return std::fpclassify(as<Real>(a[k])) == FP_SUBNORMAL; });
    case Opcode::select:
    case Opcode::select_rare: return each([&](int k) { return a[k] != 0 ? b[k] : c[k]; });

    case Opcode::lookup: return each([&](int k) { return b[a[k] & (i - 1)]; });
    case Opcode::lookup_pair:
        return each([&](int k) { return (a[k] & i ? c : b)[a[k] & (i - 1)]; });
    case Opcode::permute: return each([&](int k) { return b[a[k]]; });
    case Opcode::swap_lanes: return each([&](int k) { return a[k ^ i]; });

    case Opcode::f32_to_f64: return each([&](int k) { return bits(double(as<float>(a[k]))); });
    case Opcode::f64_to_f32: return each([&](int k) { return bits(float(as<double>(a[k]))); });
    case Opcode::from_f16: return each([&](int k) { return f16_to_f32(a[k]); });
    case Opcode::to_f16: return each([&](int k) { return f32_to_f16(a[k]); });
    case Opcode::from_bf16: return each([&](int k) { return a[k] << 16; });
    case Opcode::to_bf16_flushing: return each([&](int k) { return f32_to_bf16_flushing(a[k]); });
    case Opcode::upper_half: return each([&](int k) { return a[k] >> 16; });
    default: break;
    }
    throw std::logic_error(fmt::format("{} cannot be evaluated", info(node.opcode).name));
}

} // namespace

void evaluate(const Node &node, Type operand_type, int lanes, uint64_t *result,
              const std::array<const uint64_t *, 3> &operands) {
    const auto evaluator = is_wide(operand_type) ? evaluate_as<double> : evaluate_as<float>;
    evaluator(node, lanes, result, operands[0], operands[1], operands[2]);
}

uint64_t to_bits(Type type, double value) {
    return type == Type::f64 ? bits(value) : bits(float(value));
}

} // namespace lanewise::jit
