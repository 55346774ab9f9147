#include "reference/reorder.hpp"

namespace lanewise::reference {

Findings check_reorder(const Tensor &src, const Tensor &dst) {
    Findings findings;
    for (int64_t i = 0; i < src.size(); ++i) findings.record_copy("dst", dst, i, src, i);
    findings.check_surroundings("dst", dst);
    return findings;
}

} // namespace lanewise::reference
