#include "reference/layout.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace lanewise::reference {
namespace {

int64_t block_size(const lw_tensor_desc &desc, int axis) {
    int64_t size = 1;
    for (int block = 0; block < desc.block_count; ++block)
        if (desc.block_axes[block] == axis) size *= desc.block_sizes[block];
    return size;
}

int64_t whole_blocks(const lw_tensor_desc &desc, int axis) {
    return (desc.dims[axis] + block_size(desc, axis) - 1) / block_size(desc, axis);
}

// Those of the elements from `first` on along every axis, in row-major order. An offset is a sum
// of one term for each axis, so each slice is the first one shifted.
void append_offsets(const lw_tensor_desc &desc, const Coordinates &first,
                    std::vector<int64_t> &offsets) {
    if (!std::equal(desc.dims, desc.dims + desc.rank, first.begin(), std::greater{})) return;
    const size_t begin = offsets.size();
    offsets.push_back(offset_of(desc, first));
    for (int axis = desc.rank - 1; axis >= 0; --axis) {
        const size_t end = offsets.size();
        for (Coordinates at = first; ++at[axis] < desc.dims[axis];) {
            const int64_t shift = offset_of(desc, at) - offsets[begin];
            for (size_t k = begin; k < end; ++k) offsets.push_back(offsets[k] + shift);
        }
    }
}

} // namespace

int64_t element_count(const lw_tensor_desc &desc) {
    return std::accumulate(desc.dims, desc.dims + desc.rank, int64_t{1}, std::multiplies{});
}

Coordinates coordinates_of(const lw_tensor_desc &desc, int64_t index) {
    Coordinates coordinates{};
    for (int axis = desc.rank - 1; axis >= 0; --axis) {
        coordinates[axis] = index % desc.dims[axis];
        index /= desc.dims[axis];
    }
    return coordinates;
}

int64_t broadcast_index(const lw_tensor_desc &operand, const lw_tensor_desc &full, int64_t index) {
    if (element_count(operand) == element_count(full)) return index;
    const Coordinates at = coordinates_of(full, index);
    int64_t result = 0;
    for (int axis = 0; axis < operand.rank; ++axis)
        if (operand.dims[axis] != 1)
            result = result * operand.dims[axis] + at[axis + full.rank - operand.rank];
    return result;
}

int64_t offset_of(const lw_tensor_desc &desc, Coordinates coordinates) {
    int64_t offset = desc.offset;
    int64_t stride = 1;
    for (int block = desc.block_count - 1; block >= 0; --block) {
        int64_t &coordinate = coordinates[desc.block_axes[block]];
        offset += coordinate % desc.block_sizes[block] * stride;
        coordinate /= desc.block_sizes[block];
        stride *= desc.block_sizes[block];
    }
    return std::inner_product(desc.strides, desc.strides + desc.rank, coordinates.begin(), offset);
}

std::vector<int64_t> element_offsets(const lw_tensor_desc &desc) {
    std::vector<int64_t> offsets;
    append_offsets(desc, {}, offsets);
    return offsets;
}

std::vector<int64_t> padding_offsets(const lw_tensor_desc &desc) {
    // For each axis: beyond its end, within the axes before it, and anywhere on those after it.
    std::vector<int64_t> offsets;
    lw_tensor_desc box = desc;
    for (int axis = desc.rank - 1; axis >= 0; --axis) {
        box.dims[axis] = whole_blocks(desc, axis) * block_size(desc, axis);
        Coordinates first{};
        first[axis] = desc.dims[axis];
        append_offsets(box, first, offsets);
    }
    return offsets;
}

Extent extent_of(const lw_tensor_desc &desc) {
    if (element_count(desc) == 0) return {};
    Extent extent{desc.offset, desc.offset};
    int64_t block_elements = 1;
    for (int axis = 0; axis < desc.rank; ++axis) {
        const int64_t reach = (whole_blocks(desc, axis) - 1) * desc.strides[axis];
        (reach < 0 ? extent.begin : extent.end) += reach;
        block_elements *= block_size(desc, axis);
    }
    return {std::min<int64_t>(extent.begin, 0), std::max<int64_t>(extent.end + block_elements, 0)};
}

} // namespace lanewise::reference
