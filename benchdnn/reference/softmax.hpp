#pragma once

#include "reference/family.hpp"

namespace lanewise::reference {

// Forward: src, dst. Backward: dst, diff_dst, diff_src.
struct Softmax {
    lw_softmax_kind kind;
    int axis;
    bool backward = false;
    bool zero_masked_rows = false; // create then passes its own attributes.

    [[nodiscard]] std::string name() const;
    [[nodiscard]] size_t input_count(size_t slots) const { return slots - 1; }
    lw_status create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const;
    [[nodiscard]] double into_domain(int slot, double ordinary) const;
    [[nodiscard]] Findings check(Slots t) const;
};

} // namespace lanewise::reference
