#include "primitives/reduction.h"

#include "core/error.h"

#include <cmath>
#include <fmt/ranges.h>

namespace lanewise::primitives {
namespace {

/// In the order of lw_reduction_op.
constexpr auto infos = std::to_array<lw_reduction_info>({
    {"sum", 0},
    {"mean", 0},
    {"min", 0},
    {"max", 0},
    {"product", 0},
    {"norm_lp_max", 2},
    {"norm_lp_sum", 2},
    {"norm_lp_power_p_max", 2},
    {"norm_lp_power_p_sum", 2},
});

unsigned reduced_axes(const TensorDesc &src, const TensorDesc &dst) {
    if (dst.rank != src.rank || !broadcasts_to(dst, shape(src)))
        invalid("dst has dims {} and src {}, but they must have one rank, and each size of dst "
                "must be equal or 1",
                shape(dst), shape(src));
    unsigned axes = 0;
    for (int axis = 0; axis < src.rank; ++axis)
        axes |= unsigned(dst.dims[axis] != src.dims[axis]) << axis;
    return axes;
}

class LpNorm {
public:
    LpNorm(Definition &definition, const Reduction &reduction)
        : definition_(definition), p_(definition.rounded(reduction.p)),
          eps_(definition.rounded(reduction.eps)),
          adds_eps_(reduction.op == LW_REDUCTION_NORM_LP_SUM ||
                    reduction.op == LW_REDUCTION_NORM_LP_POWER_P_SUM),
          takes_root_(reduction.op < LW_REDUCTION_NORM_LP_POWER_P_MAX && p_ != 1) {
        if (!std::isfinite(p_) || p_ < 1)
            invalid("p is {}; it must be finite and at least 1", reduction.p);
        if (!std::isfinite(eps_) || eps_ < 0)
            invalid("eps is {}; it must be finite and not negative", reduction.eps);
    }

    Term of(Term x) const {
        if (takes_root_) return with_root(x);
        return apply(adds_eps_ ? LW_BINARY_ADD : LW_BINARY_MAX, sum(power(x)), number(eps_));
    }

private:
    Term number(double value) const { return definition_.parameter(value); }

    Term power(Term x) const {
        if (p_ == 2) return x * x;
        const Term magnitude = apply(LW_ELTWISE_ABS, x);
        return p_ == 1 ? magnitude : apply(LW_BINARY_POW, magnitude, number(p_));
    }

    /// In units of the largest magnitude, the powers neither overflow nor all vanish. Their sum
    /// also stays near 1, where the rounding of 1 / p does no harm.
    Term with_root(Term x) const {
        const auto least_norm = double(std::pow(static_cast<long double>(eps_), 1.0L / p_));
        const Term largest = reduce(Combine::largest, apply(LW_ELTWISE_ABS, x)),
                   floor = number(least_norm);
        const auto scaled_sum = [&](auto scaled) {
            const Term total = sum(power(scaled(x)));
            return adds_eps_ ? total + power(scaled(floor)) : total;
        };
        const auto clipped = [&](double low, double high) {
            const Term lowest = number(std::max(low, least_norm));
            return apply(LW_ELTWISE_CLIP, largest, lowest, number(high));
        };
        const bool is_wide = definition_.compute_type() == LW_F64;

        Term norm;
        if (p_ == 2) {
            // Squares have room for a unit that is a little off, and so for one with an inverse.
            const double least_normal =
                is_wide ? std::numeric_limits<double>::min() : std::numeric_limits<float>::min();
            const Term inverse =
                apply(LW_ELTWISE_RECIPROCAL, clipped(least_normal, 1 / least_normal));
            norm = apply(LW_ELTWISE_SQRT, scaled_sum([&](Term value) { return value * inverse; })) /
                   inverse;
        } else {
            const Term unit = replace(clipped(0, is_wide ? std::numeric_limits<double>::max()
                                                         : std::numeric_limits<float>::max()),
                                      0, 1);
            const Term total = scaled_sum([&](Term value) { return value / unit; });
            norm = apply(LW_BINARY_POW, total, number(1 / p_)) * unit;
        }
        return adds_eps_ ? norm : apply(LW_BINARY_MAX, norm, floor);
    }

    Definition &definition_;
    double p_;
    double eps_;
    bool adds_eps_;
    bool takes_root_;
};

Term formula_of(const Reduction &reduction, Term x, int64_t count, Definition &definition) {
    switch (reduction.op) {
    case LW_REDUCTION_SUM: return sum(x);
    case LW_REDUCTION_MEAN: return sum(x) / definition.parameter(double(count));
    case LW_REDUCTION_MIN: return reduce(Combine::minimum, x);
    case LW_REDUCTION_MAX: return reduce(Combine::maximum, x);
    case LW_REDUCTION_PRODUCT: return reduce(Combine::product, x);
    default: return LpNorm(definition, reduction).of(x);
    }
}

} // namespace

Definition reduction(const Reduction &reduction, const TensorDesc *src, const TensorDesc *dst) {
    enum { src_slot, dst_slot };
    if (!reduction_info(reduction.op))
        invalid("op {} is not an lw_reduction_op; they run from 0 to {}", int(reduction.op),
                reduction_count() - 1);
    Definition definition(infos[reduction.op].name, "reduction");
    definition.input("src", src);
    definition.output("dst", dst);

    definition.begin_pass(shape(*src));
    const int64_t count = definition.reduce_over(reduced_axes(*src, *dst));
    definition.write_result(definition.tensor(dst_slot),
                            formula_of(reduction, definition.read(src_slot), count, definition));
    return definition;
}

const lw_reduction_info *reduction_info(int op) {
    return op >= 0 && op < reduction_count() ? &infos[op] : nullptr;
}

int reduction_count() { return int(infos.size()); }

} // namespace lanewise::primitives
