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

std::vector<int64_t> padding_offsets(const lw_tensor_desc &desc) {
    lw_tensor_desc padded = desc;
    for (int axis = 0; axis < desc.rank; ++axis)
        padded.dims[axis] = whole_blocks(desc, axis) * block_size(desc, axis);

    std::vector<int64_t> offsets;
    const int64_t padded_count = element_count(padded);
    if (padded_count == element_count(desc)) return offsets;
    for (int64_t index = 0; index < padded_count; ++index) {
        const Coordinates at = coordinates_of(padded, index);
        const bool inside =
            std::equal(desc.dims, desc.dims + desc.rank, at.begin(), std::greater{});
        if (!inside) offsets.push_back(offset_of(desc, at));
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
