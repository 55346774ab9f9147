#pragma once

#include "reference/tensor.hpp"

#include <gtest/gtest.h>

namespace lanewise::reference {

// In f32.
inline Tensor tensor_of(const std::vector<int64_t> &dims, const std::vector<double> &values,
                        const char *tag = nullptr) {
    lw_tensor_desc desc;
    EXPECT_EQ(lw_tensor_desc_init(&desc, LW_F32, static_cast<int>(dims.size()), dims.data(), tag),
              LW_SUCCESS);
    Tensor tensor(desc);
    tensor.fill([&](int64_t index) { return values.at(index); });
    return tensor;
}

} // namespace lanewise::reference
