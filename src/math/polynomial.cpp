#include "math/polynomial.h"

#include <algorithm>
#include <cmath>

namespace lanewise::math {
namespace {

Value terms_from(size_t lowest, Coefficients p, Value x, double rate) {
    return horner(p.size() - lowest, x, [&](size_t k) {
        return constant(x, p[lowest + k] * std::pow(rate, lowest + k));
    });
}

} // namespace

Value polynomial(Coefficients p, Value x, double rate) { return terms_from(0, p, x, rate); }

Value higher_terms(Coefficients p, Value x, double rate) { return terms_from(1, p, x, rate); }

PiecewiseResult piecewise(const Piecewise &function, Value x, Precision precision) {
    const Pieces &pieces = *std::ranges::find_if(function(x, precision), [&](const Pieces &choice) {
        return choice.count <= lookup_size(x);
    });
    const Value a = min(pieces.limit, abs(x));
    const Value piece = fma(a, pieces.density, integer_shifter(x));
    const auto row = [&](size_t k) {
        return lookup(pieces.rows.subspan(k * pieces.count, pieces.count), piece);
    };
    return {a, horner(pieces.rows.size() / pieces.count - 1, a - row(0),
                      [&](size_t power) { return row(1 + power); })};
}

} // namespace lanewise::math
