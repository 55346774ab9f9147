#pragma once

#include "accuracy/block.hpp"
#include "accuracy/subject.hpp"

namespace benchdnn {

using lanewise::reference::Direction;

// Replaces the right value or derivative at some inputs.
using Fault = std::function<double(double x, double right)>;

inline double no_fault(double /*x*/, double right) { return right; }

// Computes the reference, rounds it to the compute type, applies the fault, and multiplies by dy.
inline Subject planted(const lanewise::reference::Eltwise &eltwise, Direction direction,
                       lw_data_type type, const Fault &fault) {
    using namespace lanewise::reference;
    const lw_data_type compute = compute_type({type});
    const EltwiseJudge judge(eltwise, {compute, type});
    const auto kernel = [=](void *xs, void *dys, void *results) {
        const int bytes = format_of(type).bytes;
        for (int offset = 0; offset < block_size * bytes; offset += bytes) {
            const auto at = [&](void *block) { return static_cast<std::byte *>(block) + offset; };
            const double x = load(type, at(xs));
            const double value = fault(x, round_to(compute, judge.exact(direction, x)));
            store(type, at(results), round_to(compute, value * load(type, at(dys))));
        }
    };
    return {eltwise, direction, type, kernel};
}

inline double plus_ulps(lw_data_type type, double value, double ulps) {
    return value + ulps * lanewise::reference::format_of(type).ulp(value);
}

} // namespace benchdnn
