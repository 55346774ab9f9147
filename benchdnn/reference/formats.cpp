#include "reference/formats.hpp"

#include <cstring>
#include <limits>

namespace lanewise::reference {
namespace {

constexpr int sign_bit = 0x8000;

int infinity_bits(const Format &format) {
    return (2 * format.max_exponent + 1) << (format.precision - 1);
}

template <class Stored>
Stored read(const void *address) {
    Stored value;
    std::memcpy(&value, address, sizeof value);
    return value;
}

template <class Stored>
void write(void *address, Stored value) {
    std::memcpy(address, &value, sizeof value);
}

} // namespace

lw_data_type compute_type(std::initializer_list<lw_data_type> types) {
    return std::ranges::count(types, LW_F64) > 0 ? LW_F64 : LW_F32;
}

uint16_t to_bits16(lw_data_type type, double value) {
    const Format format = format_of(type);
    const int sign = std::signbit(value) ? sign_bit : 0;
    const int quiet_bit = 1 << (format.precision - 2);
    if (std::isnan(value)) return sign | infinity_bits(format) | quiet_bit;

    const int exponent = std::max(std::ilogb(value), format.min_exponent());
    if (exponent > format.max_exponent) return sign | infinity_bits(format);
    // The hidden bit, and any carry from rounding, add themselves to the exponent field.
    const auto significand = static_cast<int>(std::nearbyint(std::abs(value) / format.ulp(value)));
    return sign | (((exponent - format.min_exponent()) << (format.precision - 1)) + significand);
}

double from_bits16(lw_data_type type, uint16_t bits) {
    const Format format = format_of(type);
    const double sign = (bits & sign_bit) != 0 ? -1 : 1;
    const int magnitude = bits & ~sign_bit;
    if (magnitude > infinity_bits(format)) return std::numeric_limits<double>::quiet_NaN();
    if (magnitude == infinity_bits(format)) return sign * HUGE_VAL;

    const int binade = std::max((magnitude >> (format.precision - 1)) - 1, 0);
    const int significand = magnitude - (binade << (format.precision - 1));
    return sign * significand * format.smallest() * power_of_two(binade);
}

double round_to(lw_data_type type, double value) {
    double storage = 0;
    store(type, &storage, value);
    return load(type, &storage);
}

double load(lw_data_type type, const void *address) {
    if (type == LW_F64) return read<double>(address);
    if (type == LW_F32) return read<float>(address);
    if (type == LW_BOOL) return read<uint8_t>(address) != 0 ? 1 : 0;
    return from_bits16(type, read<uint16_t>(address));
}

void store(lw_data_type type, void *address, double value) {
    if (type == LW_F64) return write(address, value);
    if (type == LW_F32) return write(address, static_cast<float>(value));
    if (type == LW_BOOL) return write<uint8_t>(address, value != 0 ? 1 : 0);
    write(address, to_bits16(type, value));
}

} // namespace lanewise::reference
