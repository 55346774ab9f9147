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

Findings check_eltwise_backward(const Eltwise &eltwise, const Tensor &data, const Tensor &diff_dst,
                                const Tensor &diff_src, Direction direction) {
    const lw_data_type compute = compute_type({data.type(), diff_dst.type(), diff_src.type()});
    const EltwiseJudge judge(eltwise, {compute, diff_src.type()});
    const char *data_name = direction == Direction::backward_from_dst ? "dst" : "src";
    Findings findings;
    for (int64_t i = 0; i < data.size(); ++i) {
        const double x = data.get(i);
        const double dy = diff_dst.get(i);
        findings.record(judge.judge(direction, x, dy, diff_src.get(i)), "diff_src", diff_src, i,
                        {{data_name, x}, {"diff_dst", dy}});
    }
    findings.check_surroundings("diff_src", diff_src);
    return findings;
}

} // namespace lanewise::reference
