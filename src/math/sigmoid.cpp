// sigmoid(x) = 1 / (1 + exp(-x)), which cancels on neither side.
// Its derivative is e / (1 + e)^2 with e = exp(-|x|); s (1 - s) would lose the upper tail.
#include "math/sigmoid.h"

#include "math/exp.h"

namespace lanewise::math {

Value sigmoid(Value x, Precision precision) { return times_sigmoid(constant(x, 1), x, precision); }

Value times_sigmoid(Value factor, Value x, Precision precision) {
    return factor / one_plus_exp_of_minus(x, precision);
}

Value sigmoid_derivative(Value x, Precision precision) {
    const Value e = decay(x, 1, precision);
    // Expanded, because squaring 1 + e would double its rounding error.
    return e / fma(e, e + 2, 1);
}

} // namespace lanewise::math
