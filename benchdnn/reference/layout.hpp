// Where a descriptor puts each element. Offsets are in elements from the tensor's pointer.
#pragma once

#include <lanewise/lanewise.h>

#include <array>
#include <cstdint>
#include <vector>

namespace lanewise::reference {

// One number per axis; those beyond the rank are unused.
using Coordinates = std::array<int64_t, LW_MAX_RANK>;

int64_t element_count(const lw_tensor_desc &desc);

// A negative axis counts back from the end.
inline int axis_from_start(int axis, int rank) { return axis < 0 ? axis + rank : axis; }

// An index counts elements in row-major order, whatever the layout.
Coordinates coordinates_of(const lw_tensor_desc &desc, int64_t index);

// The index in `operand` of element `index` of `full`, to which it broadcasts by NumPy's rule.
int64_t broadcast_index(const lw_tensor_desc &operand, const lw_tensor_desc &full, int64_t index);

int64_t offset_of(const lw_tensor_desc &desc, Coordinates coordinates);

// That of every element, by index. Far quicker than asking for each.
std::vector<int64_t> element_offsets(const lw_tensor_desc &desc);

// The elements that fill up part-filled blocks.
std::vector<int64_t> padding_offsets(const lw_tensor_desc &desc);

// The half-open range of offsets that holds the pointer and every element, padding included.
struct Extent {
    int64_t begin = 0;
    int64_t end = 0;
};
Extent extent_of(const lw_tensor_desc &desc);

} // namespace lanewise::reference
