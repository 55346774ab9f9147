#pragma once

#include "reference/family.hpp"

namespace lanewise::reference {

// The parts, then the whole. Backward is split: the whole, then the parts.
struct Concat {
    int axis;
    bool backward = false;

    [[nodiscard]] std::string name() const;
    [[nodiscard]] size_t input_count(size_t slots) const { return backward ? 1 : slots - 1; }
    lw_status create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const;
    [[nodiscard]] Findings check(Slots t) const;
};

} // namespace lanewise::reference
