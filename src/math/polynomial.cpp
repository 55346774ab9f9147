#include "math/polynomial.h"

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

} // namespace lanewise::math
