#include "reference/rows.hpp"

namespace lanewise::reference {

Rows::Rows(const lw_tensor_desc &shape, const std::function<bool(int axis)> &is_in_row) {
    int64_t stride = 1;
    for (int axis = shape.rank - 1; axis >= 0; stride *= shape.dims[axis--]) {
        std::vector<int64_t> &indices = is_in_row(axis) ? steps_ : starts_;
        const auto inner = std::ssize(indices);
        indices.resize(inner * shape.dims[axis]);
        for (int64_t k = inner; k < std::ssize(indices); ++k)
            indices[k] = indices[k - inner] + stride;
    }
}

std::vector<double> Rows::read(const Tensor &tensor, int64_t row) const {
    std::vector<double> values(length());
    for (int64_t k = 0; k < length(); ++k) values[k] = tensor.get(index(row, k));
    return values;
}

} // namespace lanewise::reference
