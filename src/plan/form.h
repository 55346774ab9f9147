// The ways in which a kernel's vectors can lie on a box.
#pragma once

#include "plan/box.h"

namespace lanewise::plan {

/// A smaller box does not repay a kernel for its extents.
inline constexpr int64_t least_specialised = 2048;
inline constexpr int64_t largest_bundle = 64;
/// The interpreter's vectors are too long to transpose.
inline constexpr int most_bundle_lanes = 16;

/// How a kernel reaches an operand.
struct Placement {
    bool is_possible = false; ///< Whether the operand's strides suit the form at all.
    Access access = Access::per_row;
    PerBundleAxis weights{};
    int64_t stride = 0;       ///< The one that the access speaks of.
    int64_t width = 1;        ///< See KernelSpec::width_of.
    bool is_in_order = false; ///< It lies as a bundle in memory order does.
};

/// What stands still is `per_row`.
Placement place(const Box &box, const Form &form, size_t operand);

/// A tile must also fit a vector.
inline bool fits(const Placement &placement, int lanes) {
    return placement.is_possible && (placement.access != Access::tile || placement.width <= lanes);
}

/// Most boxes are long rows as they lie, and creation has no time to try anything else on them.
bool is_plainly_rows(const Box &box, const Work &work);

/// The cheapest form, if any can do the work. It may reduce only part of a row, and leave the rest
/// to a fold, unless the work needs whole rows.
std::optional<Form> choose_form(const Box &box, const Work &work, const Vector &vector);

/// Whether a form takes its whole rows, at less cost than a pass for each reduction.
bool suits_whole_rows(const Box &box, const Work &work, const Vector &vector);

/// Whether the box has one reduced axis, along which its inputs are contiguous. Such a row has the
/// same bits in any batch, so only forms that fold it in the one order may take it.
bool has_contiguous_rows(const Box &box, const Work &work);

/// Whether the kernel's results must go to scratch and be folded from there.
bool needs_partials(const Box &box, const Form &form);

/// The most columns of a row that is reduced as one task. It bounds the count of a sum's runs, and
/// keeps a row that is read several times in the second-level cache.
inline int64_t longest_reduced_row(const Box &box, const Form &form) {
    constexpr int64_t most_elements = 524288, most_steps = 32768;
    // The narrowest vectors have 4 lanes, and 2 ways.
    const int64_t most_columns = most_steps * (form.kind == Form::plain    ? 8
                                               : form.kind == Form::bundle ? 4
                                                                           : 1);
    return std::min(round_down(most_elements / form.width(box), cache_line), most_columns);
}

} // namespace lanewise::plan
