#pragma once

#include "reference/family.hpp"

namespace lanewise::reference {

// src, dst.
struct Reduction {
    static constexpr bool backward = false;
    lw_reduction_op op;
    double p = 2;
    double eps = 0;
    int64_t row_length = 1; // Only into_domain reads it, to keep a product within range.

    [[nodiscard]] std::string name() const;
    [[nodiscard]] size_t input_count(size_t /*slots*/) const { return 1; }
    lw_status create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const;
    [[nodiscard]] double into_domain(int slot, double ordinary) const;
    [[nodiscard]] Findings check(Slots t) const;
};

} // namespace lanewise::reference
