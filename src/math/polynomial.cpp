#include "math/polynomial.h"

#include <algorithm>
#include <cmath>

namespace lanewise::math {
namespace {

/// Asks for each coefficient as it is needed, so that none waits in a register.
template <class Coefficient>
Value horner(size_t count, Value x, Coefficient coefficient) {
    Value sum = coefficient(count - 1);
    for (size_t power = count - 1; power-- > 0;) sum = fma(sum, x, coefficient(power));
    return sum;
}

} // namespace

Value polynomial(Coefficients coefficients, Value x, double factor) {
    return horner(coefficients.size(), x, [&](size_t power) {
        return constant(x, coefficients[power] * std::pow(factor, power));
    });
}

Value piecewise(std::span<const Pieces> choices, Value x, Precision precision) {
    const Pieces &pieces = *std::ranges::find_if(
        choices, [&](const Pieces &choice) { return choice.count <= lookup_size(x); });
    const Coefficients rows = pieces.rows[precision];
    const Value piece = fma(x, pieces.density, integer_shifter);
    const auto row = [&](size_t k) {
        return lookup(rows.subspan(k * pieces.count, pieces.count), piece);
    };
    return horner(rows.size() / pieces.count - 1, x - row(0),
                  [&](size_t power) { return row(1 + power); });
}

} // namespace lanewise::math
