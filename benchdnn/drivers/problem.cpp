#include "drivers/problem.hpp"

#include <algorithm>
#include <numeric>

namespace benchdnn {

int64_t TensorSpec::element_count() const {
    return std::reduce(dims.begin(), dims.end(), int64_t{1}, std::multiplies{});
}

lw_tensor_desc TensorSpec::desc() const {
    lw_tensor_desc desc;
    const auto rank = static_cast<int>(dims.size());
    if (lw_tensor_desc_init(&desc, type, rank, dims.data(), tag.c_str()) != LW_SUCCESS)
        throw Skip(lw_last_error());
    return desc;
}

std::vector<lw_tensor_desc> Problem::descs() const {
    std::vector<lw_tensor_desc> descs;
    descs.reserve(tensors.size());
    for (const TensorSpec &tensor : tensors) descs.push_back(tensor.desc());
    return descs;
}

const TensorSpec &Problem::largest() const {
    return *std::ranges::max_element(tensors, {}, &TensorSpec::element_count);
}

Problem Problem::with_batch(int64_t batch) const {
    const Dims &full = largest().dims;
    Problem resized = *this;
    for (size_t i = 0; i < tensors.size(); ++i) {
        Dims &dims = resized.tensors[i].dims;
        if (has_batch.empty() ? dims[0] != 1 || dims == full : has_batch[i])
            dims[0] += batch - full[0];
    }
    return resized;
}

} // namespace benchdnn
