#include "reference/scaled_sum.hpp"

#include <fmt/format.h>

namespace lanewise::reference {

std::string ScaledSum::name() const {
    return scales.empty() ? "sum" : fmt::format("sum({:g})", fmt::join(scales, ","));
}

Findings ScaledSum::check(Slots t) const {
    const lw_data_type compute = compute_type_of(t);
    std::vector<Sum> sums(t.back()->size());
    for (size_t slot = 0; slot + 1 < t.size(); ++slot) {
        const long double scale = scales.empty() ? 1 : round_to(compute, scales[slot]);
        for (int64_t i = 0; i < std::ssize(sums); ++i) sums[i].add(scale * t[slot]->get(i));
    }
    Findings findings;
    findings.record_sums(sums, "dst", *t.back(), compute);
    return findings;
}

} // namespace lanewise::reference
