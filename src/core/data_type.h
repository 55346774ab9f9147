#pragma once

#include <lanewise/lanewise.h>

#include <array>

namespace lanewise {

using DataType = lw_data_type;

constexpr bool is_valid(DataType type) { return type >= LW_F32 && type <= LW_F16; }
constexpr int size_of(DataType type) { return type == LW_F64 ? 8 : type == LW_F32 ? 4 : 2; }

constexpr const char *name_of(DataType type) {
    return std::array{"f32", "f64", "bf16", "f16"}[type - LW_F32];
}

} // namespace lanewise
