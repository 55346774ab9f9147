#pragma once

#include "core/data_type.h"

#include <algorithm>
#include <span>
#include <string>

namespace lanewise {

using TensorDesc = lw_tensor_desc;
inline constexpr int max_rank = LW_MAX_RANK;

/// No tensor has more elements than this, padding included, or reaches more elements from its
/// pointer. Byte offsets, and their sums and roundings, then fit in 64 bits.
inline constexpr int64_t max_elements = int64_t{1} << 56;

inline std::span<const int64_t> shape(const TensorDesc &desc) {
    return {desc.dims, size_t(desc.rank)};
}

/// Whether each size of `desc`, counted from the last, is that of `dims` or 1.
inline bool broadcasts_to(const TensorDesc &desc, std::span<const int64_t> dims) {
    const auto fits = [](int64_t size, int64_t full) { return size == full || size == 1; };
    return desc.rank <= std::ssize(dims) &&
           std::ranges::equal(shape(desc), dims.last(desc.rank), fits);
}
/// Anything beyond max_elements gives one more than that.
int64_t product(std::span<const int64_t> sizes);
inline int64_t element_count(const TensorDesc &desc) { return product(shape(desc)); }

/// The elements in one whole block of an axis; 1 if it has no blocks.
inline int64_t block_size(const TensorDesc &desc, int axis) {
    int64_t size = 1;
    for (int k = 0; k < desc.block_count; ++k)
        if (desc.block_axes[k] == axis) size *= desc.block_sizes[k];
    return size;
}
int64_t padded_size(const TensorDesc &desc, int axis);

/// What `index` along `axis` adds to an element's offset.
inline int64_t offset_along(const TensorDesc &desc, int axis, int64_t index) {
    int64_t offset = 0, stride = 1;
    for (int k = desc.block_count - 1; k >= 0; stride *= desc.block_sizes[k--]) {
        if (desc.block_axes[k] != axis) continue;
        offset += index % desc.block_sizes[k] * stride;
        index /= desc.block_sizes[k];
    }
    return offset + index * desc.strides[axis];
}

/// The bytes from a tensor's first to its last, relative to its pointer.
struct Footprint {
    int64_t begin = 0;
    int64_t end = 0;
    bool is_dense = true; ///< It has no gaps, in which another tensor might lie.
};

/// Checks a descriptor that a caller has handed over as the argument `name`.
Footprint validate(const TensorDesc &desc, std::string_view name);
void validate_rank(int rank, std::string_view name);
/// Refuses strides under which two elements of an output could share memory.
void validate_writable(const TensorDesc &desc, std::string_view name);

/// Whether the same index leads to the same bytes in both, from their first elements.
bool same_placement(const TensorDesc &a, const TensorDesc &b);

/// Gives `desc` dense strides, with its axes in `order` from the outermost to the innermost.
void set_dense_strides(TensorDesc &desc, std::span<const int> order);
void set_row_major_strides(TensorDesc &desc);

/// For logs: type, shape, strides and blocks, as in "f32[8,17,7,7]:1568,784,112,16:16b".
std::string to_string(const TensorDesc &desc);

} // namespace lanewise
