#include "reference/reorder.hpp"

namespace lanewise::reference {

Findings check_reorder(const Tensor &src, const Tensor &dst) {
    Findings findings;
    for (int64_t i = 0; i < src.size(); ++i) {
        const double x = src.get(i);
        Verdict verdict = judge_exact(x, dst.get(i), {LW_F64, dst.type()});
        if (src.type() == dst.type()) verdict.ok = src.bits(i) == dst.bits(i);
        findings.record(verdict, "dst", dst, i, {{"src", x}});
    }
    findings.check_surroundings("dst", dst);
    return findings;
}

} // namespace lanewise::reference
