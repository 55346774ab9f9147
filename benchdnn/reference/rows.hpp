#pragma once

#include "reference/tensor.hpp"

#include <functional>

namespace lanewise::reference {

// A shape seen as rows, each of which spans some of the axes. Rows are numbered in the row-major
// order of the other axes, and a row's elements in that of its own.
class Rows {
public:
    Rows(const lw_tensor_desc &shape, const std::function<bool(int axis)> &is_in_row);

    [[nodiscard]] int64_t count() const { return std::ssize(starts_); }
    [[nodiscard]] int64_t length() const { return std::ssize(steps_); }
    // In any tensor of the shape.
    [[nodiscard]] int64_t index(int64_t row, int64_t k) const { return starts_[row] + steps_[k]; }
    [[nodiscard]] std::vector<double> read(const Tensor &tensor, int64_t row) const;

private:
    std::vector<int64_t> starts_{0};
    std::vector<int64_t> steps_{0};
};

} // namespace lanewise::reference
