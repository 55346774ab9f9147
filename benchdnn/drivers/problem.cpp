#include "drivers/problem.hpp"

namespace benchdnn {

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

Dims Problem::full_dims() const {
    Dims full = tensors[0].dims;
    for (const TensorSpec &tensor : tensors)
        for (size_t axis = 0; axis < full.size(); ++axis)
            if (full[axis] == 1) full[axis] = tensor.dims[axis];
    return full;
}

Problem Problem::with_batch(int64_t batch) const {
    Problem resized = *this;
    for (TensorSpec &tensor : resized.tensors)
        if (tensor.dims[0] != 1 || tensor.dims == full_dims()) tensor.dims[0] = batch;
    return resized;
}

} // namespace benchdnn
