// Blocks make an address a step function of the index. Pieces are where it is linear again.
#pragma once

#include "plan/box.h"

namespace lanewise::plan {

struct Range {
    int64_t begin;
    int64_t end;
};

using Ranges = InplaceVector<Range, max_rank>;

inline Ranges ranges_of(std::span<const int64_t> shape) {
    Ranges ranges;
    for (int64_t size : shape) ranges.push_back({0, size});
    return ranges;
}

/// The boxes that tile part of an index space, for tensors with any mix of blocks.
class Pieces {
public:
    /// There is an operand for each tensor, placed at its index 0.
    Pieces(const Problem &problem, const Operands &operands, std::span<const Range> ranges);

    int64_t count() const { return count_; }
    bool splits(int axis) const;
    Box box(int64_t piece) const;

private:
    /// The indices start + the sum of i * step, for each digit's i below its extent.
    struct Digit {
        int64_t extent;
        int64_t step;
    };
    struct Segment {
        int64_t start;
        InplaceVector<Digit, max_axes> digits; ///< Innermost first.
    };
    struct BlockedAxis {
        int axis;
        std::vector<Segment> segments;
    };

    static void split_nested(Range range, std::span<const int64_t> blocks,
                             std::vector<Segment> &out);
    static void split_unrelated(Range range, std::span<const int64_t> blocks, int64_t skew,
                                std::vector<Segment> &out);
    void add_plain_axis(Box &box, int axis) const;
    void add_segment(Box &box, int axis, int64_t start, std::span<const Digit> digits) const;

    const Problem &problem_;
    const Operands &operands_;
    std::span<const Range> ranges_;

    std::vector<BlockedAxis> blocked_; ///< From the last axis to the first.
    int64_t count_ = 1;
};

} // namespace lanewise::plan
