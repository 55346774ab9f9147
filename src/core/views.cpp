#include "core/views.h"

#include "core/error.h"
#include "core/inplace_vector.h"
#include "core/integers.h"

#include <fmt/ranges.h>
#include <optional>

namespace lanewise::views {
namespace {

using Axes = InplaceVector<int, max_rank>;
using Sizes = InplaceVector<int64_t, max_rank>;
constexpr int no_axis = -1;

/// The first of `count` axes from `axis` on, or no_axis if they do not all lie within the rank.
int first_of(int axis, int count, int rank) {
    const int first = axis < 0 ? axis + rank : axis;
    return first >= 0 && count <= rank - first ? first : no_axis;
}

Sizes copy_of(std::span<const int64_t> dims) {
    Sizes sizes;
    for (int64_t size : dims) sizes.push_back(size);
    return sizes;
}

/// Another shape at the same place. If it has no elements, this layout is as good as any.
TensorDesc row_major(const TensorDesc &desc, std::span<const int64_t> dims) {
    TensorDesc view{};
    view.type = desc.type;
    view.rank = int(dims.size());
    view.offset = desc.offset;
    std::ranges::copy(dims, view.dims);
    validate(view, "view");
    set_row_major_strides(view);
    return view;
}

/// Axis k of the view is axes[k] of `desc`, or a new one of size 1 for no_axis. None is left out.
TensorDesc rearranged(const TensorDesc &desc, const Axes &axes) {
    TensorDesc view = desc;
    view.rank = int(axes.size());
    for (int axis = 0; axis < view.rank; ++axis) {
        view.dims[axis] = axes[axis] == no_axis ? 1 : desc.dims[axes[axis]];
        view.strides[axis] = axes[axis] == no_axis ? 0 : desc.strides[axes[axis]];
    }
    for (int k = 0; k < desc.block_count; ++k)
        view.block_axes[k] = int(std::ranges::find(axes, desc.block_axes[k]) - axes.begin());
    return view;
}

// ---- Doing without blocks ----------------------------------------------------------------------

/// The distance from each of an axis's indices start, start + step, ... to the next, if it is the
/// same throughout.
std::optional<int64_t> even_stride(const TensorDesc &desc, int axis, int64_t start, int64_t count,
                                   int64_t step) {
    if (count == 1) return desc.strides[axis];
    const auto offset = [&](int64_t index) { return offset_along(desc, axis, index); };
    const int64_t second = start + step, last = start + (count - 1) * step;
    int64_t period = 1;
    for (int k = desc.block_count - 1; k >= 0; --k) {
        if (desc.block_axes[k] != axis) continue;
        const int64_t seamless = offset(period) * desc.block_sizes[k];
        period *= desc.block_sizes[k];
        if (offset(period) == seamless) continue;
        // Offsets jump at the end of each block, so every step must cross as many ends.
        const auto ends_up_to = [&](int64_t index) { return index / period - start / period; };
        if (ends_up_to(last) != (count - 1) * ends_up_to(second)) return std::nullopt;
    }
    return offset(second) - offset(start);
}

std::optional<int64_t> even_stride(const TensorDesc &desc, int axis) {
    return even_stride(desc, axis, 0, desc.dims[axis], 1);
}

/// Gives an axis a plain stride in place of its blocks, whose padding becomes a gap. Blocks are
/// dense, so those around them must go too, which fails unless their axes are evenly spaced.
bool unblock(TensorDesc &desc, int axis, int64_t stride) {
    const auto end_of_blocks = [&](int owner) {
        int end = desc.block_count;
        while (end > 0 && (desc.block_axes[end - 1] != owner || desc.block_sizes[end - 1] == 1))
            --end;
        return end;
    };
    TensorDesc plain = desc;
    int dropped = end_of_blocks(axis);
    for (int k = 0; k < dropped; ++k) {
        const int owner = desc.block_axes[k];
        if (owner == axis || desc.block_sizes[k] == 1) continue;
        const std::optional<int64_t> even = even_stride(desc, owner);
        if (!even) return false;
        plain.strides[owner] = *even;
        dropped = std::max(dropped, end_of_blocks(owner));
    }
    plain.strides[axis] = stride;
    plain.block_count -= dropped;
    std::shift_left(plain.block_axes, std::end(plain.block_axes), dropped);
    std::shift_left(plain.block_sizes, std::end(plain.block_sizes), dropped);
    desc = plain;
    return true;
}

/// The blocks of an axis of size 1 only add padding, so any other such axis can hold them.
int axis_of_size_1(std::span<const int64_t> dims, int preferred) {
    if (preferred < std::ssize(dims) && dims[preferred] == 1) return preferred;
    const auto found = std::ranges::find(dims, 1);
    return found == dims.end() ? no_axis : int(found - dims.begin());
}

// ---- Reshaping ---------------------------------------------------------------------------------

/// `dims`, with what is left in place of a -1.
Sizes resolved(const TensorDesc &desc, std::span<const int64_t> dims) {
    if (std::ranges::count(dims, -1) > 1 ||
        std::ranges::any_of(dims, [](int64_t size) { return size < -1; }))
        invalid("dims {} must not be negative, except that one may be -1", dims);
    Sizes sizes = copy_of(dims);
    if (int64_t *const left = std::ranges::find(sizes, -1); left != sizes.end()) {
        *left = 1;
        if (product(sizes) == 0) invalid("dims {} have a 0, so the -1 could be any size", dims);
        *left = element_count(desc) / product(sizes);
    }
    if (product(sizes) != element_count(desc))
        invalid("dims {} do not make the {} elements of desc, which has dims {}", dims,
                element_count(desc), shape(desc));
    return sizes;
}

/// Neighbouring axes that could be one, with the blocks of the last of them.
struct Run {
    int last_axis;
    int64_t size;
    int64_t stride;
};

/// From the last axis to the first, without those of size 1.
InplaceVector<Run, max_rank> runs_of(const TensorDesc &desc) {
    InplaceVector<Run, max_rank> runs;
    const auto extend = [&](Run &run, int axis) {
        const int64_t block = block_size(desc, run.last_axis);
        if (block_size(desc, axis) > 1 || run.size % block != 0) return false;
        if (run.size == block) run.stride = desc.strides[axis]; // Its own was never taken.
        if (desc.strides[axis] != run.size / block * run.stride) return false;
        run.size *= desc.dims[axis];
        return true;
    };
    for (int axis = desc.rank - 1; axis >= 0; --axis)
        if (desc.dims[axis] > 1 && (runs.empty() || !extend(runs.back(), axis)))
            runs.push_back({axis, desc.dims[axis], desc.strides[axis]});
    return runs;
}

struct Block {
    int64_t size;
    int old_axis;
    int new_axis = no_axis;
};
/// With room for each new axis to cut one in two.
using Blocks = InplaceVector<Block, 2 * max_rank>;

/// Cuts a new axis from the inner end of a run, and gives it the blocks that it covers.
bool cut(Run &run, Blocks &blocks, int axis, int64_t size) {
    if (run.size % size != 0) return false;
    run.size /= size;
    for (int k = int(blocks.size()) - 1; k >= 0; --k) {
        Block &block = blocks[k];
        if (block.old_axis != run.last_axis || block.new_axis != no_axis) continue;
        if (run.size == 1 || size % block.size == 0) { // Only a run's first axis can be padded.
            block.new_axis = axis;
            size = ceil_div(size, block.size);
            continue;
        }
        if (block.size % size != 0) return false;
        block.size /= size;
        if (size > 1) blocks.insert(k + 1, {size, run.last_axis, axis});
        return true;
    }
    run.stride *= size;
    return true;
}

/// Shares out the strides and blocks of `desc` among the axes of `view`.
std::optional<TensorDesc> regrouped(const TensorDesc &desc, TensorDesc view) {
    Blocks blocks;
    for (int k = 0; k < desc.block_count; ++k)
        if (desc.block_sizes[k] > 1) blocks.push_back({desc.block_sizes[k], desc.block_axes[k]});

    int axis = view.rank;
    for (Run run : runs_of(desc))
        while (run.size > 1) {
            if (view.dims[--axis] == 1) continue;
            view.strides[axis] = run.stride;
            if (!cut(run, blocks, axis, view.dims[axis])) return std::nullopt;
        }

    for (auto [size, old_axis, new_axis] : blocks) {
        if (new_axis == no_axis) new_axis = axis_of_size_1(shape(view), old_axis);
        if (new_axis == no_axis || view.block_count == max_rank) return std::nullopt;
        view.block_axes[view.block_count] = new_axis;
        view.block_sizes[view.block_count++] = size;
    }
    return view;
}

} // namespace

TensorDesc expand_dims(const TensorDesc &desc, int axis, int count) {
    if (count < 0 || count > max_rank - desc.rank)
        invalid("count is {}, but must be from 0 to {}, as desc has rank {}", count,
                max_rank - desc.rank, desc.rank);
    const int rank = desc.rank + count, first = first_of(axis, count, rank);
    if (first == no_axis)
        invalid("axis is {} and count {}, but the view has rank {}", axis, count, rank);
    Axes axes;
    for (int own = 0; own < desc.rank; ++own) axes.push_back(own);
    for (int k = 0; k < count; ++k) axes.insert(first, no_axis);
    return rearranged(desc, axes);
}

TensorDesc squeeze(const TensorDesc &desc, int axis, int count) {
    if (count < 0) invalid("count is {}; it must not be negative", count);
    const int first = first_of(axis, count, desc.rank);
    if (first == no_axis)
        invalid("axis is {} and count {}, but desc has rank {}", axis, count, desc.rank);
    if (product(shape(desc).subspan(first, count)) != 1)
        invalid("axis is {} and count {}, but desc has dims {}; only sizes of 1 can be removed",
                axis, count, shape(desc));
    Sizes sizes = copy_of(shape(desc));
    sizes.erase(first, count);
    return reshape(desc, sizes);
}

TensorDesc reshape(const TensorDesc &desc, std::span<const int64_t> dims) {
    const TensorDesc blank = row_major(desc, resolved(desc, dims));
    if (element_count(blank) == 0) return blank;
    if (const auto view = regrouped(desc, blank)) return *view;

    // Blocks are given up last, since kernels are faster with padding than with gaps.
    TensorDesc plain = desc;
    for (int axis = 0; axis < desc.rank; ++axis)
        if (const auto stride = even_stride(plain, axis)) unblock(plain, axis, *stride);
    if (const auto view = regrouped(plain, blank)) return *view;
    unsupported("dims {} need a copy of desc, {}: they merge axes that are not evenly spaced{}",
                shape(blank), to_string(desc),
                desc.block_count > 0 ? ", or split or remove one against its blocks" : "");
}

TensorDesc permute(const TensorDesc &desc, std::span<const int> order) {
    Axes axes;
    for (int entry : order) {
        const int axis = first_of(entry, 1, desc.rank);
        if (axis == no_axis || std::ranges::count(axes, axis) > 0)
            invalid("order {} must name each of the {} axes of desc once", order, desc.rank);
        axes.push_back(axis);
    }
    return rearranged(desc, axes);
}

TensorDesc slice(const TensorDesc &desc, int axis, int64_t start, int64_t count, int64_t step) {
    const int own = first_of(axis, 1, desc.rank);
    if (own == no_axis) invalid("axis is {}, but desc has rank {}", axis, desc.rank);
    if (count < 0) invalid("count is {}; it must not be negative", count);
    if (step == 0) invalid("step is 0; it must be positive or negative");
    const int64_t size = desc.dims[own];
    // By division, since the last index might overflow.
    const auto most_steps = [&] { return std::abs((step > 0 ? size - 1 - start : start) / step); };
    if (start < 0 || start > size || (count > 0 && (start == size || count - 1 > most_steps())))
        invalid("start {}, count {} and step {} leave axis {} of desc, which has size {}", start,
                count, step, axis, size);

    TensorDesc view = desc;
    view.dims[own] = count;
    if (element_count(view) == 0) return row_major(desc, shape(view));
    view.offset += offset_along(desc, own, start);

    // To end within any block but the last would make padding of the elements that follow.
    const int64_t block = block_size(desc, own);
    if ((step == 1 || count == 1) && start % block == 0 &&
        (count % block == 0 || start + count == size))
        return view;
    const std::optional<int64_t> stride = even_stride(desc, own, start, count, step);
    if (stride && unblock(view, own, *stride)) return view;
    unsupported("start {}, count {} and step {} need a copy of desc, {}: they do not take whole "
                "blocks of {} along axis {}, and {}",
                start, count, step, to_string(desc), block, axis,
                stride ? "those lie within another axis's" : "are not evenly spaced in memory");
}

TensorDesc broadcast(const TensorDesc &desc, std::span<const int64_t> dims) {
    const TensorDesc blank = row_major(desc, dims);
    if (!broadcasts_to(desc, dims))
        invalid("dims are {} and desc has {}, but each of its sizes, counted from the last, must "
                "be equal or 1",
                dims, shape(desc));
    if (element_count(blank) == 0) return blank;

    const int added = blank.rank - desc.rank;
    TensorDesc view = expand_dims(desc, 0, added);
    for (int axis = 0; axis < view.rank; ++axis) {
        if (view.dims[axis] == dims[axis]) continue;
        if (!unblock(view, axis, 0)) {
            const int holder = axis_of_size_1(dims, axis);
            if (holder == no_axis)
                unsupported("dims {} need a copy of desc, {}: they repeat axis {}, whose blocks "
                            "lie within another axis's",
                            dims, to_string(desc), axis - added);
            std::replace(view.block_axes, view.block_axes + view.block_count, axis, holder);
            view.strides[axis] = 0;
        }
        view.dims[axis] = dims[axis];
    }
    return view;
}

} // namespace lanewise::views
