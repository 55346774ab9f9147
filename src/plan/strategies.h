#pragma once

#include "plan/box.h"

namespace lanewise::plan {

struct Pattern;

/// What to compute over a box.
struct Work {
    KernelSpec::Formula formula = KernelSpec::Formula::copy;
    DataType compute_type = LW_F32;
    /// The most steps along a row, and the most rows, that may be added up before a flush.
    /// 0 allows any number.
    int run_along = 0;
    int run_across = 0;
};

/// Turns boxes into phases: a map, a sum along rows or a sum across them. What a strategy leaves
/// over, such as partial sums, is one more box.
class PhaseBuilder {
public:
    PhaseBuilder(Plan &plan, int vector_bytes) : plan_(plan), vector_bytes_(vector_bytes) {}

    /// Leaves `box` in pieces.
    void add(Box &box, const Work &work);
    Place allocate(int64_t bytes);

    /// How to add up the partial sums that `work` makes.
    static Work fold_after(const Work &work);

private:
    void add_pattern(Box &box, const Pattern &pattern, const Work &work);
    void add_left_over(Box &box, size_t axis, int64_t count, const Work &work);
    Place lane_table(int64_t lanes, int64_t stretch);
    void add_fold(Box &fold, const Work &work);
    void add_rows(Box &box, const Work &work);
    void add_map(Box &box, const Work &work);
    void add_sum_along_rows(Box &box, const Work &work);
    void add_sum_across_rows(Box &box, const Work &work);
    Phase &add_phase(const Box &box, const Work &work);

    int lanes(const Work &work) const { return vector_bytes_ / size_of(work.compute_type); }

    Plan &plan_;
    int vector_bytes_;
};

inline constexpr Place zero_literal{literal_buffer, 0};
inline constexpr Place ones_literal{literal_buffer, sizeof(uint64_t)};

} // namespace lanewise::plan
