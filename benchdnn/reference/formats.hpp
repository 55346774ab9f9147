// The floating-point formats, and exact conversions between them and double.
#pragma once

#include <lanewise/lanewise.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace lanewise::reference {

struct Format {
    int bytes;
    int precision;    // Significant bits, the hidden one included.
    int max_exponent; // Of the largest finite number.

    [[nodiscard]] int min_exponent() const { return 1 - max_exponent; }
    [[nodiscard]] double unit_roundoff() const { return std::ldexp(1.0, -precision); }
    [[nodiscard]] double smallest() const { return ulp(0.0); }
    [[nodiscard]] double largest() const {
        return std::ldexp(2 - 2 * unit_roundoff(), max_exponent);
    }

    // The spacing of this format's numbers around `value`.
    template <class Real>
    [[nodiscard]] Real ulp(Real value) const {
        const int exponent = std::clamp(std::ilogb(value), min_exponent(), max_exponent);
        return std::ldexp(Real{1}, exponent + 1 - precision);
    }
};

Format format_of(lw_data_type type);

// f64 if any of the tensors' types is, else f32.
lw_data_type compute_type(std::initializer_list<lw_data_type> types);

// For bf16 and f16. Encoding rounds once, to nearest even.
uint16_t to_bits16(lw_data_type type, double value);
double from_bits16(lw_data_type type, uint16_t bits);

// The nearest value of `type`, ties to even.
double round_to(lw_data_type type, double value);

double load(lw_data_type type, const void *address);
void store(lw_data_type type, void *address, double value);

} // namespace lanewise::reference
