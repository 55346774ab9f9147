#pragma once

#include <lanewise/lanewise.h>

#include <array>

namespace lanewise {

using DataType = lw_data_type;

/// For kernels alone: a byte that is copied as it is.
inline constexpr auto raw_byte = DataType(LW_BOOL + 1);

constexpr bool is_valid(DataType type) { return type >= LW_F32 && type <= LW_BOOL; }

constexpr int size_of(DataType type) {
    return type == LW_F32 ? 4 : type == LW_F64 ? 8 : type < LW_BOOL ? 2 : 1;
}

constexpr const char *name_of(DataType type) {
    return std::array{"f32", "f64", "bf16", "f16", "bool"}[type - LW_F32];
}

} // namespace lanewise
