// The formats of the data types, and exact conversions between them and double.
#pragma once

#include <lanewise/lanewise.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>

namespace lanewise::reference {

// Up to 2^1023. Every verdict needs several, and ldexp would take longer than most formulas.
inline double power_of_two(int exponent) {
    if (exponent < -1022) return std::ldexp(1.0, exponent);
    return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

struct Format {
    int bytes;
    int precision;    // Significant bits, the hidden one included.
    int max_exponent; // Of the largest finite number.

    [[nodiscard]] int min_exponent() const { return 1 - max_exponent; }
    [[nodiscard]] double unit_roundoff() const { return power_of_two(-precision); }
    [[nodiscard]] double smallest() const { return power_of_two(min_exponent() + 1 - precision); }
    [[nodiscard]] double smallest_normal() const { return power_of_two(min_exponent()); }
    [[nodiscard]] double largest() const {
        return std::ldexp(2 - 2 * unit_roundoff(), max_exponent);
    }

    // The spacing of this format's numbers around `value`.
    template <class Real>
    [[nodiscard]] Real ulp(Real value) const {
        const int exponent = std::clamp(std::ilogb(value), min_exponent(), max_exponent);
        return power_of_two(exponent + 1 - precision);
    }
};

inline Format format_of(lw_data_type type) {
    switch (type) {
    case LW_F32: return {.bytes = 4, .precision = 24, .max_exponent = 127};
    case LW_F64: return {.bytes = 8, .precision = 53, .max_exponent = 1023};
    case LW_BF16: return {.bytes = 2, .precision = 8, .max_exponent = 127};
    case LW_F16: return {.bytes = 2, .precision = 11, .max_exponent = 15};
    case LW_BOOL: return {.bytes = 1, .precision = 1, .max_exponent = 1}; // A ULP of 1.
    }
    throw std::invalid_argument("the reference has no such data type");
}

// f64 if any of the tensors' types is, else f32.
lw_data_type compute_type(std::initializer_list<lw_data_type> types);

// For bf16 and f16. Encoding rounds once, to nearest even.
uint16_t to_bits16(lw_data_type type, double value);
double from_bits16(lw_data_type type, uint16_t bits);

// The nearest value of `type`, ties to even. In bool, all but a zero is 1.
double round_to(lw_data_type type, double value);

double load(lw_data_type type, const void *address);
void store(lw_data_type type, void *address, double value);

} // namespace lanewise::reference
