#include "plan/pieces.h"

#include "core/error.h"
#include "core/integers.h"

#include <numeric>

namespace lanewise::plan {
namespace {

constexpr size_t max_pieces = 4096;
/// The strategies add an axis for a pattern's repeats, one for a row's cuts, and one for slices.
constexpr size_t spare_axes = 4;

[[noreturn]] void refuse_blocks() {
    unsupported("the tensors' blocks differ so much that they need over {} pieces or {} loops",
                max_pieces, max_axes - spare_axes);
}

Axis &add_loop(Box &box, int64_t extent, bool is_reduced) {
    if (box.axes.size() == max_axes - spare_axes) refuse_blocks();
    Axis &loop = box.axes.emplace_back();
    loop.extent = extent;
    loop.is_reduced = is_reduced;
    return loop;
}

/// The indices along `axis` at whose multiples some tensor's address jumps, in rising order.
InplaceVector<int64_t, max_operands * max_rank> blocks_along(const Problem &problem, int axis) {
    InplaceVector<int64_t, max_operands * max_rank> blocks;
    for (const Tensor &tensor : problem.tensors) {
        int64_t block = 1;
        for (int k = tensor.desc->block_count - 1; k >= 0; --k) {
            if (tensor.desc->block_axes[k] != own_axis(tensor, problem.shape, axis)) continue;
            block *= tensor.desc->block_sizes[k];
            const int64_t *at = std::ranges::lower_bound(blocks, block);
            if (block > 1 && (at == blocks.end() || *at != block))
                blocks.insert(at - blocks.begin(), block);
        }
    }
    return blocks;
}

/// The tensor's own index at the problem's index 0.
int64_t start_of(const Tensor &tensor, int axis) {
    return axis == tensor.window_axis ? tensor.window_start : 0;
}

/// How far into one of its blocks a window starts, which shifts that tensor's jumps.
int64_t skew_along(const Problem &problem, int axis) {
    for (const Tensor &tensor : problem.tensors)
        if (axis == tensor.window_axis) return tensor.window_start % block_size(*tensor.desc, axis);
    return 0;
}

} // namespace

Pieces::Pieces(const Problem &problem, const Operands &operands, std::span<const Range> ranges)
    : problem_(problem), operands_(operands), ranges_(ranges) {
    if (!problem.has_blocks()) return;

    for (int axis = int(ranges.size()) - 1; axis >= 0; --axis) {
        const auto blocks = blocks_along(problem, axis);
        if (blocks.empty()) continue;
        if (blocks.size() >= max_axes) refuse_blocks();
        const bool are_nested =
            std::ranges::adjacent_find(blocks, [](int64_t inner, int64_t outer) {
                return outer % inner != 0;
            }) == blocks.end();
        std::vector<Segment> &segments = blocked_.emplace_back(BlockedAxis{axis, {}}).segments;
        if (const int64_t skew = skew_along(problem, axis); skew > 0 || !are_nested)
            split_unrelated(ranges[axis], blocks, skew, segments);
        else
            split_nested(ranges[axis], blocks, segments);
        count_ *= int64_t(segments.size());
        if (count_ > int64_t(max_pieces)) refuse_blocks();
    }
}

/// Whole largest blocks make one segment. What lies before and after them is within one block each.
void Pieces::split_nested(Range range, std::span<const int64_t> blocks, std::vector<Segment> &out) {
    if (range.begin >= range.end) return;
    const int64_t block = blocks.empty() ? 1 : blocks.back();
    const auto smaller = blocks.first(blocks.size() - !blocks.empty());
    const int64_t first = std::min(round_up(range.begin, block), range.end);
    const int64_t last = std::max(round_down(range.end, block), first);

    split_nested({range.begin, first}, smaller, out);
    if (first < last) {
        Segment &segment = out.emplace_back(Segment{first, {}});
        int64_t step = 1;
        for (int64_t size : blocks) {
            segment.digits.push_back({size / step, step});
            step = size;
        }
        segment.digits.push_back({(last - first) / block, block});
    }
    split_nested({last, range.end}, smaller, out);
}

/// With blocks such as 8 and 12, the stretches between jumps recur at their least common multiple.
void Pieces::split_unrelated(Range range, std::span<const int64_t> blocks, int64_t skew,
                             std::vector<Segment> &out) {
    const int64_t size = range.end - range.begin;
    int64_t period = 1;
    for (int64_t block : blocks) {
        const int64_t factor = block / std::gcd(period, block);
        period = period > size / factor ? size : period * factor;
    }
    const int64_t periods = size / period;

    const auto split = [&](int64_t begin, int64_t end, int64_t repeats) {
        for (int64_t next = 0; begin < end; begin = next) {
            next = end;
            for (int64_t block : blocks)
                next = std::min(
                    {next, round_up(begin + 1, block), round_up(begin + skew + 1, block) - skew});
            out.push_back({begin, {{next - begin, 1}, {repeats, period}}});
            if (out.size() > max_pieces) refuse_blocks();
        }
    };
    split(range.begin, range.begin + period, periods);
    split(range.begin + periods * period, range.end, 1);
}

bool Pieces::splits(int axis) const {
    const auto blocked = std::ranges::find(blocked_, axis, &BlockedAxis::axis);
    return blocked != blocked_.end() && blocked->segments.size() > 1;
}

Box Pieces::box(int64_t piece) const {
    Box box;
    box.operands = operands_;
    auto blocked = blocked_.begin();
    for (int axis = int(ranges_.size()) - 1; axis >= 0; --axis) {
        if (blocked == blocked_.end() || blocked->axis != axis) {
            add_plain_axis(box, axis);
            continue;
        }
        const std::vector<Segment> &segments = (blocked++)->segments;
        const Segment &segment = segments[piece % segments.size()];
        piece /= int64_t(segments.size());
        add_segment(box, axis, segment.start, segment.digits);
    }
    return box;
}

void Pieces::add_plain_axis(Box &box, int axis) const {
    const auto [begin, end] = ranges_[axis];
    const auto has_window = [axis](const Tensor &tensor) { return tensor.window_axis == axis; };
    if (begin == 0 && end == 1 && std::ranges::none_of(problem_.tensors, has_window)) return;
    Axis &loop = add_loop(box, end - begin, problem_.reduces(axis));
    for (size_t k = 0; k < problem_.tensors.size(); ++k) {
        const TensorDesc &desc = *problem_.tensors[k].desc;
        const int own = own_axis(problem_.tensors[k], problem_.shape, axis);
        loop.strides[k] = own < 0 ? 0 : desc.strides[own] * size_of(desc.type);
        box.operands[k].place.offset +=
            (begin + start_of(problem_.tensors[k], axis)) * loop.strides[k];
    }
}

void Pieces::add_segment(Box &box, int axis, int64_t start, std::span<const Digit> digits) const {
    const size_t first = box.axes.size();
    for (const Digit &digit : digits)
        if (digit.extent > 1) add_loop(box, digit.extent, problem_.reduces(axis));
    for (size_t k = 0; k < problem_.tensors.size(); ++k) {
        const TensorDesc &desc = *problem_.tensors[k].desc;
        const int own = own_axis(problem_.tensors[k], problem_.shape, axis);
        if (own < 0) continue;
        const int64_t own_start = start + start_of(problem_.tensors[k], axis);
        const int64_t size = size_of(desc.type), origin = offset_along(desc, own, own_start);
        box.operands[k].place.offset += origin * size;
        Axis *loop = box.axes.begin() + first;
        for (const auto [extent, step] : digits)
            if (extent > 1)
                (loop++)->strides[k] = (offset_along(desc, own, own_start + step) - origin) * size;
    }
}

} // namespace lanewise::plan
