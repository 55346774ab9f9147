#include "reference/prelu.hpp"

namespace lanewise::reference {
namespace {

// The index of the slope that belongs to element `index` of src.
int64_t slope_index(const Prelu &prelu, const Tensor &src, const Tensor &weights, int64_t index) {
    if (weights.size() == 1) return 0;
    if (prelu.mode != LW_PRELU_CHANNEL) return broadcast_index(weights.desc(), src.desc(), index);
    const int rank = src.desc().rank;
    return coordinates_of(src.desc(), index)[(prelu.channel_axis + rank) % rank];
}

} // namespace

Findings check_prelu_forward(const Prelu &prelu, const Tensor &src, const Tensor &weights,
                             const Tensor &dst) {
    const Precision precision{compute_type({src.type(), weights.type(), dst.type()}), dst.type()};
    Findings findings;
    for (int64_t i = 0; i < src.size(); ++i) {
        const double x = src.get(i);
        const double w = weights.get(slope_index(prelu, src, weights, i));
        findings.record(judge_exact(x > 0 ? x : w * x, dst.get(i), precision), "dst", dst, i,
                        {{"src", x}, {"weights", w}});
    }
    findings.check_surroundings("dst", dst);
    return findings;
}

Findings check_prelu_backward(const Prelu &prelu, const Tensor &src, const Tensor &weights,
                              const Tensor &diff_dst, const Tensor *diff_src,
                              const Tensor *diff_weights) {
    const lw_data_type compute =
        compute_type_of({&src, &weights, &diff_dst, diff_src, diff_weights});

    Findings findings;
    std::vector<Sum> sums(weights.size());
    for (int64_t i = 0; i < src.size(); ++i) {
        const int64_t slope = slope_index(prelu, src, weights, i);
        const double x = src.get(i);
        const double w = weights.get(slope);
        const double dy = diff_dst.get(i);
        sums[slope].add(x > 0 ? 0 : static_cast<long double>(x) * dy);
        if (!diff_src) continue;
        const Verdict verdict =
            judge_exact(x > 0 ? dy : w * dy, diff_src->get(i), {compute, diff_src->type()});
        findings.record(verdict, "diff_src", *diff_src, i,
                        {{"src", x}, {"weights", w}, {"diff_dst", dy}});
    }
    if (diff_src) findings.check_surroundings("diff_src", *diff_src);
    if (diff_weights) findings.record_sums(sums, "diff_weights", *diff_weights, compute);
    return findings;
}

} // namespace lanewise::reference
