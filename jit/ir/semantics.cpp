#include "jit/ir/semantics.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/format.h>
#include <stdexcept>

namespace lanewise::jit {
namespace {

using Operands = std::array<const std::byte *, 3>;

uint32_t bits(float value) { return std::bit_cast<uint32_t>(value); }

uint32_t f16_to_f32(uint32_t half) {
    const uint32_t sign = (half & 0x8000) << 16, magnitude = half & 0x7fff;
    if (magnitude >= 0x7c00) return sign | 0x7f800000 | magnitude << 13;
    if (magnitude < 0x0400) return sign | bits(float(magnitude) * 0x1p-24F);
    return sign | ((magnitude << 13) + ((127 - 15) << 23));
}

uint32_t shift_right_to_even(uint32_t value, uint32_t count) {
    return (value + (1U << (count - 1)) - 1 + (value >> count & 1)) >> count;
}

uint32_t f32_to_f16(uint32_t single) {
    const uint32_t sign = single >> 16 & 0x8000, magnitude = single & 0x7fffffff;
    const uint32_t exponent = magnitude >> 23, fraction = magnitude & 0x7fffff;
    if (magnitude > 0x7f800000) return sign | 0x7e00 | fraction >> 13;
    if (exponent >= 127 + 16) return sign | 0x7c00;
    if (exponent < 127 - 25) return sign;
    if (exponent < 127 - 14) return sign | shift_right_to_even(fraction | 0x800000, 126 - exponent);
    return sign | shift_right_to_even(magnitude - ((127 - 15) << 23), 13);
}

uint32_t f32_to_bf16_flushing(uint32_t single) {
    if (std::isnan(std::bit_cast<float>(single))) return single >> 16 | 0x40;
    if ((single & 0x7f800000) == 0) return single >> 16 & 0x8000;
    return shift_right_to_even(single, 16);
}

/// value * 2^floor(exponent), for a finite exponent.
double finite_scale(double value, double exponent) {
    return std::ldexp(value, int(std::clamp(std::floor(exponent), -5000.0, 5000.0)));
}

/// The product is exact in f64, and unlike `ldexp` it vectorises.
float finite_scale(float value, float exponent) {
    const uint64_t field = int(std::floor(std::clamp(exponent, -500.0F, 500.0F))) + 1023;
    return float(value * std::bit_cast<double>(field << 52));
}

/// As `vscalefps`, in which an infinite exponent overrides a quiet NaN.
template <class Real>
Real scale(Real value, Real exponent) {
    const bool is_finite = std::isfinite(exponent);
    const Real scaled = finite_scale(value, is_finite ? exponent : 0);
    const Real limit = (std::isnan(value) ? 1 : value) * (exponent < 0 ? 0 : exponent);
    return is_finite ? scaled : limit;
}

template <class Real>
void evaluate_as(const Node &node, int lanes, std::byte *result, const Operands &operands) {
    using Bits = std::conditional_t<sizeof(Real) == 8, uint64_t, uint32_t>;
    using Signed = std::make_signed_t<Bits>;
    const std::byte *const a = operands[0], *const b = operands[1], *const c = operands[2];
    const auto i = Bits(node.immediate);

    const auto each = [&](auto compute) {
#pragma omp simd
        for (int k = 0; k < lanes; ++k) set_lane(result, k, compute(k));
    };
    const auto real = [](const std::byte *of, int k) { return lane<Real>(of, k); };
    const auto word = [](const std::byte *of, size_t k) { return lane<Bits>(of, k); };
    const auto unary = [&](auto f) { each([&](int k) -> Real { return f(real(a, k)); }); };
    const auto binary = [&](auto f) { each([&](int k) { return f(real(a, k), real(b, k)); }); };
    const auto bitwise = [&](auto f) { each([&](int k) { return f(word(a, k), word(b, k)); }); };
    const auto narrow = [&](auto f) { each([&](int k) { return f(lane<uint32_t>(a, k)); }); };
    const auto fused = [&](Real product_sign, Real addend_sign) {
        each([&](int k) {
            return std::fma(product_sign * real(a, k), real(b, k), addend_sign * real(c, k));
        });
    };
    const auto mask = [&](auto holds) { each([&](int k) { return holds(k) ? ~Bits{} : Bits{}; }); };
    const auto compare = [&](auto f) { mask([&](int k) { return f(real(a, k), real(b, k)); }); };

    const auto shuffle = [&](size_t unit, int group) {
        for (int k = 0; k * unit < lanes * sizeof(Real); ++k) {
            const int within = k % group, from = k - within + shuffle_digit(i, within);
            std::memcpy(result + k * unit, (2 * within < group ? a : b) + from * unit, unit);
        }
    };

    switch (node.opcode) {
    case Opcode::add: return binary(std::plus{});
    case Opcode::sub: return binary(std::minus{});
    case Opcode::mul: return binary(std::multiplies{});
    case Opcode::div: return binary(std::divides{});
    case Opcode::min: return binary([](Real x, Real y) { return x < y ? x : y; });
    case Opcode::max: return binary([](Real x, Real y) { return x > y ? x : y; });
    case Opcode::min_magnitude:
        return binary([](Real x, Real y) { return std::abs(x) < y ? std::abs(x) : y; });
    case Opcode::fma: return fused(1, 1);
    case Opcode::fms: return fused(1, -1);
    case Opcode::fnma: return fused(-1, 1);
    case Opcode::sqrt: return unary([](Real x) { return std::sqrt(x); });
    case Opcode::round:
        switch (Rounding(i)) {
        case Rounding::nearest_even: return unary([](Real x) { return std::nearbyint(x); });
        case Rounding::down: return unary([](Real x) { return std::floor(x); });
        case Rounding::up: return unary([](Real x) { return std::ceil(x); });
        case Rounding::towards_zero: return unary([](Real x) { return std::trunc(x); });
        }
        break;
    case Opcode::scale: return binary([](Real x, Real y) { return scale(x, y); });
    case Opcode::fraction:
        return unary([](Real x) { return std::isinf(x) ? 0 : x - std::floor(x); });
    case Opcode::reciprocal: return unary([](Real x) { return 1 / x; });

    case Opcode::bit_and: return bitwise(std::bit_and{});
    case Opcode::bit_or: return bitwise(std::bit_or{});
    case Opcode::bit_xor: return bitwise(std::bit_xor{});
    case Opcode::bit_clear: return bitwise([](Bits x, Bits y) { return x & ~y; });
    case Opcode::or_masked:
        return each([&](int k) { return word(a, k) | (word(b, k) & word(c, k)); });
    case Opcode::int_add: return bitwise(std::plus{});
    case Opcode::int_sub: return bitwise(std::minus{});
    case Opcode::shift_left: return each([&](int k) { return word(a, k) << i; });
    case Opcode::shift_right: return each([&](int k) { return word(a, k) >> i; });

    case Opcode::compare:
        switch (Predicate(i)) {
        case Predicate::equal: return compare(std::equal_to{});
        case Predicate::not_equal: return compare(std::not_equal_to{});
        case Predicate::less: return compare(std::less{});
        case Predicate::less_equal: return compare(std::less_equal{});
        }
        break;
    case Opcode::int_greater:
        return mask([&](int k) { return lane<Signed>(a, k) > lane<Signed>(b, k); });
    case Opcode::is_subnormal:
        return mask([&](int k) { return std::fpclassify(real(a, k)) == FP_SUBNORMAL; });
    case Opcode::select:
    case Opcode::select_rare:
        return each([&](int k) { return (word(a, k) & word(b, k)) | (~word(a, k) & word(c, k)); });

    case Opcode::lookup: return each([&](int k) { return word(b, word(a, k) & (i - 1)); });
    case Opcode::lookup_pair:
        return each([&](int k) { return word(word(a, k) & i ? c : b, word(a, k) & (i - 1)); });
    case Opcode::permute:
        lanes *= sizeof(Real) / sizeof(uint32_t);
        return narrow([&](uint32_t index) { return lane<uint32_t>(b, index); });
    case Opcode::swap_lanes: return each([&](int k) { return word(a, k ^ i); });
    case Opcode::shuffle_words: return shuffle(4, 4);
    case Opcode::shuffle_quarters: return shuffle(16, lanes * int(sizeof(Real)) / 16);

    case Opcode::int_to_f32: return narrow([](uint32_t x) { return float(int32_t(x)); });
    case Opcode::f32_to_f64: return each([&](int k) { return double(lane<float>(a, k)); });
    case Opcode::f64_to_f32: return each([&](int k) { return float(lane<double>(a, k)); });
    case Opcode::from_f16: return narrow([](uint32_t x) { return f16_to_f32(x); });
    case Opcode::to_f16: return narrow([](uint32_t x) { return f32_to_f16(x); });
    case Opcode::spread_halves:
    case Opcode::from_bf16: return narrow([](uint32_t x) { return x << 16; });
    case Opcode::to_bf16_flushing:
        return narrow([](uint32_t x) { return f32_to_bf16_flushing(x); });
    case Opcode::gather_halves:
    case Opcode::upper_half: return narrow([](uint32_t x) { return x >> 16; });
    case Opcode::from_byte:
    case Opcode::to_byte: return narrow([](uint32_t x) { return x; });
    default: break;
    }
    throw std::logic_error(fmt::format("{} cannot be evaluated", info(node.opcode).name));
}

#if defined(__x86_64__)
/// The same code with hardware FMA and wider loops, for hosts that deny executable memory.
template <class Real>
[[gnu::target("avx2,fma"), gnu::flatten]] void
evaluate_with_fma(const Node &node, int lanes, std::byte *result, const Operands &operands) {
    evaluate_as<Real>(node, lanes, result, operands);
}
#endif

} // namespace

void evaluate(const Node &node, Type operand_type, int lanes, std::byte *result,
              const Operands &operands) {
    const bool wide = is_wide(operand_type);
    auto *evaluator = wide ? evaluate_as<double> : evaluate_as<float>;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        evaluator = wide ? evaluate_with_fma<double> : evaluate_with_fma<float>;
#endif
    evaluator(node, lanes, result, operands);
}

uint64_t to_bits(Type type, double value) {
    return type == Type::f64 ? std::bit_cast<uint64_t>(value) : bits(float(value));
}

} // namespace lanewise::jit
