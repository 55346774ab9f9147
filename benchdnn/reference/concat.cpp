#include "reference/concat.hpp"

#include "reference/rows.hpp"

#include <fmt/core.h>

namespace lanewise::reference {

std::string Concat::name() const {
    return fmt::format("{} axis {}", backward ? "split" : "concat", axis);
}

Findings Concat::check(Slots t) const {
    const Tensor &whole = backward ? *t.front() : *t.back();
    const Slots parts = t.subspan(backward ? 1 : 0, t.size() - 1);
    // From the axis on, each row of the whole is the parts' rows end to end.
    const auto is_in_row = [&](int other) {
        return other >= axis_from_start(axis, whole.desc().rank);
    };
    const Rows whole_rows(whole.desc(), is_in_row);

    Findings findings;
    int64_t start = 0;
    for (size_t number = 0; const Tensor *part : parts) {
        const std::string part_name = fmt::format("dsts[{}]", number++);
        const Rows rows(part->desc(), is_in_row);
        for (int64_t row = 0; row < rows.count(); ++row) {
            for (int64_t k = 0; k < rows.length(); ++k) {
                const int64_t in_whole = whole_rows.index(row, start + k);
                if (backward)
                    findings.record_copy(part_name, *part, rows.index(row, k), whole, in_whole);
                else
                    findings.record_copy("dst", whole, in_whole, *part, rows.index(row, k));
            }
        }
        start += rows.length();
        if (backward) findings.check_surroundings(part_name, *part);
    }
    if (!backward) findings.check_surroundings("dst", whole);
    return findings;
}

} // namespace lanewise::reference
