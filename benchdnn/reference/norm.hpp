#pragma once

#include "reference/family.hpp"

namespace lanewise::reference {

// Layer and RMS norms.
struct Norm {
    enum Role {
        src,
        mean,
        variance,
        scale,
        shift,
        dst,
        diff_dst,
        diff_src,
        diff_scale,
        diff_shift
    };

    lw_norm_kind kind;
    int axis;
    double epsilon = 1e-5;
    bool backward = false;
    bool given_stats = false;

    // What each slot holds.
    [[nodiscard]] std::span<const Role> roles() const;
    static bool is_statistic(Role role) { return role == mean || role == variance; }
    // Whether it has a row's dims.
    static bool is_parameter(Role role) {
        return role == scale || role == shift || role == diff_scale || role == diff_shift;
    }

    [[nodiscard]] std::string name() const;
    [[nodiscard]] size_t input_count(size_t slots) const {
        return slots - (!backward && given_stats ? 1 : 3);
    }
    lw_status create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const;
    [[nodiscard]] double into_domain(int slot, double ordinary) const;
    [[nodiscard]] Findings check(Slots t) const;
};

} // namespace lanewise::reference
