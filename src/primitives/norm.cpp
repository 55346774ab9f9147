// Layer norm and RMS norm. The variance is a second pass over the deviations, never E[x^2] -
// E[x]^2.
#include "primitives/norm.h"

#include "core/error.h"

#include <cmath>
#include <fmt/ranges.h>

namespace lanewise::primitives {
namespace {

using Maybe = std::optional<plan::Tensor>;

constexpr size_t src_slot = 0;

const char *name_of(lw_norm_kind kind) {
    if (kind != LW_LAYER_NORM && kind != LW_RMS_NORM)
        invalid("kind {} is not an lw_norm_kind", int(kind));
    return kind == LW_LAYER_NORM ? "layer_norm" : "rms_norm";
}

void declare_given_stats(Definition &definition, const Norm &norm, const NormTensors &tensors) {
    const auto need = [](bool is_required) {
        return is_required ? Need::required : Need::optional;
    };
    definition.input("mean", tensors.mean,
                     need(norm.has_given_stats && norm.kind == LW_LAYER_NORM));
    definition.input("variance", tensors.variance, need(norm.has_given_stats));
}

/// The rows of src, once all slots are declared.
class Rows {
public:
    Rows(Definition &definition, const Norm &norm, const NormTensors &tensors)
        : definition_(definition), norm_(norm), dims_(definition.dims(src_slot)),
          axis_(definition.checked_axis(norm.axis, src_slot)) {
        if (const double epsilon = definition.rounded(norm.epsilon);
            !std::isfinite(epsilon) || epsilon < 0)
            invalid("epsilon is {}; it must be finite and not negative", norm.epsilon);
        if (!has_mean() && tensors.mean) invalid("mean must be NULL: an RMS norm has none");
    }

    bool has_mean() const { return norm_.kind == LW_LAYER_NORM; }
    unsigned axes() const { return axes_between(axis_, int(dims_.size())); }

    /// A tensor with an element for each row.
    Maybe statistic(size_t slot) const {
        if (!definition_.slots[slot].desc) return std::nullopt;
        const std::span dims = definition_.dims(slot);
        const size_t own = std::min<size_t>(axis_, dims.size());
        require_dims(slot, dims.first(own), dims.subspan(own), dims_.first(axis_), "those before");
        return definition_.tensor(slot);
    }

    /// A tensor with an element for each of a row's.
    Maybe weights(size_t slot) const {
        if (!definition_.slots[slot].desc) return std::nullopt;
        const std::span dims = definition_.dims(slot);
        const size_t ones = dims.size() - std::min(dims_.size() - axis_, dims.size());
        require_dims(slot, dims.subspan(ones), dims.first(ones), dims_.subspan(axis_),
                     "those from");
        return definition_.tensor(slot, int(dims_.size() - dims.size()));
    }

    void begin_pass(bool reduces_rows = true) {
        definition_.begin_pass(dims_);
        if (reduces_rows) definition_.reduce_over(axes());
    }

    Term read(const Maybe &tensor) { return tensor ? definition_.read(*tensor) : Term{}; }

    double length() const { return double(product(dims_.subspan(axis_))); }
    Term mean_of(Term x) {
        const Term share = definition_.parameter(1 / length());
        return sum(x) * share;
    }

    struct Moments {
        Term mean;
        Term variance;
        Term deviation;
    };

    /// Reads src, and the statistics that are known.
    Moments moments(const Maybe &known_mean, const Maybe &known_variance) {
        const Term x = definition_.read(src_slot);
        Term mean = read(known_mean), variance = read(known_variance);
        // Only a division gives back the value of a constant row, and so deviations of zero.
        if (has_mean() && !mean) {
            const Term count = definition_.parameter(length());
            mean = sum(x) / count;
        }
        const Term deviation = has_mean() ? x - mean : x;
        if (!variance) variance = mean_of(deviation * deviation);
        return {mean, variance, deviation};
    }

    /// Adding 0 times the variance turns one that has overflowed into NaN, rather than 0.
    Term inverse_deviation(Term variance) {
        const Term root = apply(LW_ELTWISE_SQRT, variance + definition_.parameter(norm_.epsilon));
        const Term zero = variance.constant(0), one = variance.constant(1);
        return fma(variance, zero, one) / root;
    }

private:
    using Dims = std::span<const int64_t>;

    void require_dims(size_t slot, Dims own, Dims others, Dims expected, const char *which) const {
        if (!std::ranges::equal(own, expected) || product(others) != 1 ||
            own.size() + others.size() > dims_.size())
            invalid("{} has dims {}, but src has {}, and {} axis {} are {}",
                    *definition_.slots[slot].name, definition_.dims(slot), dims_, which, axis_,
                    expected);
    }

    Definition &definition_;
    const Norm &norm_;
    Dims dims_;
    int axis_;
};

} // namespace

Definition norm_forward(const Norm &norm, const NormTensors &tensors, const TensorDesc *shift_desc,
                        const TensorDesc *dst) {
    const bool is_given = norm.has_given_stats;
    const size_t scale_slot = is_given ? 3 : 1, dst_slot = scale_slot + 2,
                 mean_slot = is_given ? 1 : dst_slot + 1;
    Definition definition(name_of(norm.kind), is_given ? "forward_given_stats" : "forward");
    definition.input("src", tensors.src);
    if (is_given) declare_given_stats(definition, norm, tensors);
    definition.input("scale", tensors.scale, Need::optional);
    definition.input("shift", shift_desc, Need::optional);
    definition.output("dst", dst);
    if (!is_given) definition.output("mean", tensors.mean, Need::optional);
    if (!is_given) definition.output("variance", tensors.variance, Need::optional);
    definition.require_same_shape(dst_slot, src_slot);
    Rows rows(definition, norm, tensors);
    const Maybe mean = rows.statistic(mean_slot), variance = rows.statistic(mean_slot + 1);

    rows.begin_pass(!is_given);
    const Rows::Moments moments = is_given ? rows.moments(mean, variance) : rows.moments({}, {});
    const Term scale = rows.read(rows.weights(scale_slot)),
               shift = rows.read(rows.weights(scale_slot + 1));
    const Term z = moments.deviation * rows.inverse_deviation(moments.variance);
    definition.write(dst_slot, scale && shift ? fma(z, scale, shift)
                               : scale        ? z * scale
                               : shift        ? z + shift
                                              : z);
    if (mean && !is_given) definition.write_result(*mean, moments.mean);
    if (variance && !is_given) definition.write_result(*variance, moments.variance);
    return definition;
}

Definition norm_backward(const Norm &norm, const NormTensors &tensors, const TensorDesc *diff_dst,
                         const TensorDesc *diff_src, const TensorDesc *diff_scale_desc,
                         const TensorDesc *diff_shift_desc) {
    enum {
        mean_slot = 1,
        variance_slot,
        scale_slot,
        diff_dst_slot,
        diff_src_slot,
        diff_scale_slot,
        diff_shift_slot
    };
    Definition definition(name_of(norm.kind),
                          norm.has_given_stats ? "backward_given_stats" : "backward");
    definition.input("src", tensors.src);
    declare_given_stats(definition, norm, tensors);
    definition.input("scale", tensors.scale, Need::optional);
    definition.input("diff_dst", diff_dst);
    definition.output("diff_src", diff_src, Need::optional);
    definition.output("diff_scale", diff_scale_desc, Need::optional);
    definition.output("diff_shift", diff_shift_desc, Need::optional);
    if (!diff_src && !diff_scale_desc && !diff_shift_desc)
        invalid("diff_src, diff_scale and diff_shift are all NULL");
    definition.require_same_shape(diff_dst_slot, src_slot);
    definition.require_same_shape(diff_src_slot, src_slot);
    Rows rows(definition, norm, tensors);
    Maybe mean = rows.statistic(mean_slot), variance = rows.statistic(variance_slot);
    const Maybe scale = rows.weights(scale_slot), diff_scale = rows.weights(diff_scale_slot),
                diff_shift = rows.weights(diff_shift_slot);

    const auto add_diff_src = [&](bool with_sums) {
        rows.begin_pass(!norm.has_given_stats);
        const Term dy = definition.read(diff_dst_slot), dz = scale ? dy * rows.read(scale) : dy;
        if (norm.has_given_stats)
            return definition.write(diff_src_slot,
                                    dz * rows.inverse_deviation(rows.read(variance)));
        const Rows::Moments moments = rows.moments(mean, variance);
        const Term inverse = rows.inverse_deviation(moments.variance),
                   z = moments.deviation * inverse;
        const Term centred = rows.has_mean() ? dz - rows.mean_of(dz) : dz;
        definition.write(diff_src_slot, fma(z, -rows.mean_of(dz * z), centred) * inverse);
        if (with_sums && diff_scale) definition.write_column_sum(*diff_scale, z * dy);
        if (with_sums && diff_shift) definition.write_column_sum(*diff_shift, dy);
    };
    if (diff_src && (diff_scale || diff_shift) && !norm.has_given_stats) {
        add_diff_src(/*with_sums=*/true);
        definition.mark_as_shortcut();
    }

    // In other layouts each sum takes a pass, which cannot also reduce along the rows.
    if (diff_scale && rows.length() > 0 && (!variance || (rows.has_mean() && !mean))) {
        rows.begin_pass();
        const Rows::Moments moments = rows.moments(mean, variance);
        const auto save = [&](Maybe &statistic, Term value) {
            if (!statistic && value)
                definition.write_result(
                    statistic.emplace(definition.temporary(src_slot, rows.axes())), value);
        };
        save(mean, moments.mean);
        save(variance, moments.variance);
    }
    if (diff_shift) {
        rows.begin_pass(false);
        definition.write_sum(*diff_shift, definition.read(diff_dst_slot));
    }
    if (diff_scale) {
        rows.begin_pass(false);
        const Rows::Moments moments = rows.moments(mean, variance);
        const Term z = moments.deviation * rows.inverse_deviation(moments.variance);
        definition.write_sum(*diff_scale, z * definition.read(diff_dst_slot));
    }
    if (diff_src) add_diff_src(/*with_sums=*/false);
    return definition;
}

} // namespace lanewise::primitives
