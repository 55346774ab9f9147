#pragma once

#include "reference/family.hpp"

namespace lanewise::reference {

// Forward: condition, src0, src1, dst. Backward: condition, diff_dst, diff_src0, diff_src1.
struct Select {
    bool backward = false;

    [[nodiscard]] std::string name() const;
    [[nodiscard]] size_t input_count(size_t /*slots*/) const { return backward ? 2 : 3; }
    lw_status create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const;
    [[nodiscard]] double into_domain(int slot, double ordinary) const;
    [[nodiscard]] Findings check(Slots t) const;
};

} // namespace lanewise::reference
