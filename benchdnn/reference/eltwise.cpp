#include "reference/eltwise.hpp"

namespace lanewise::reference {

Findings check_eltwise_forward(const Eltwise &eltwise, const Tensor &src, const Tensor &dst) {
    const EltwiseJudge judge(eltwise, {compute_type({src.type(), dst.type()}), dst.type()});
    Findings findings;
    for (int64_t i = 0; i < src.size(); ++i) {
        const double x = src.get(i);
        findings.record(judge.forward(x, dst.get(i)), "dst", dst, i, {{"src", x}});
    }
    findings.check_surroundings("dst", dst);
    return findings;
}

Findings check_eltwise_backward(const Eltwise &eltwise, const Tensor &src, const Tensor &diff_dst,
                                const Tensor &diff_src) {
    const lw_data_type compute = compute_type({src.type(), diff_dst.type(), diff_src.type()});
    const EltwiseJudge judge(eltwise, {compute, diff_src.type()});
    Findings findings;
    for (int64_t i = 0; i < src.size(); ++i) {
        const double x = src.get(i);
        const double dy = diff_dst.get(i);
        findings.record(judge.backward(x, dy, diff_src.get(i)), "diff_src", diff_src, i,
                        {{"src", x}, {"diff_dst", dy}});
    }
    findings.check_surroundings("diff_src", diff_src);
    return findings;
}

} // namespace lanewise::reference
