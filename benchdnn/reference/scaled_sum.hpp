#pragma once

#include "reference/family.hpp"

namespace lanewise::reference {

// The sources, then dst.
struct ScaledSum {
    static constexpr bool backward = false;
    std::vector<double> scales; // One for each source, or none if all are 1.

    [[nodiscard]] std::string name() const;
    [[nodiscard]] size_t input_count(size_t slots) const { return slots - 1; }
    lw_status create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const;
    [[nodiscard]] Findings check(Slots t) const;
};

} // namespace lanewise::reference
