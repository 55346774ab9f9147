// Other descriptors over a tensor's memory, as lanewise.h describes them. `desc` must be valid.
//
// An output's padding is written as zero, so a view has no padding that `desc` does not have.
#pragma once

#include "core/tensor_desc.h"

namespace lanewise::views {

TensorDesc expand_dims(const TensorDesc &desc, int axis, int count);
TensorDesc squeeze(const TensorDesc &desc, int axis, int count);
/// `dims` has at most max_rank sizes, here and in broadcast.
TensorDesc reshape(const TensorDesc &desc, std::span<const int64_t> dims);
/// `order` has an entry for each axis.
TensorDesc permute(const TensorDesc &desc, std::span<const int> order);
TensorDesc slice(const TensorDesc &desc, int axis, int64_t start, int64_t count, int64_t step);
TensorDesc broadcast(const TensorDesc &desc, std::span<const int64_t> dims);

} // namespace lanewise::views
