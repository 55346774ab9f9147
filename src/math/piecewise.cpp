#include "math/piecewise.h"

namespace lanewise::math {

Value Pieces::at(Value x) const {
    const Value piece = fma(x, density, integer_shifter(x));
    const Value t = centres.empty() ? x : x - lookup(centres, piece);
    return horner(rows.size() / count, t,
                  [&](size_t power) { return lookup(rows.subspan(power * count, count), piece); });
}

const Pieces *pick(const Piecewise &function, Value like, Precision precision) {
    for (const Pieces &choice : function(like, precision))
        if (choice.count <= lookup_size(like)) return &choice;
    return nullptr;
}

} // namespace lanewise::math
