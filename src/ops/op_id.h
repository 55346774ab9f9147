#pragma once

#include <lanewise/lanewise.h>

#include <cstdint>

namespace lanewise::ops {

/// Names an operation of either family in one byte.
struct OpId {
    static constexpr uint8_t first_binary = 192;

    constexpr OpId() = default;
    constexpr OpId(lw_eltwise_op op) : code(op) {}
    constexpr OpId(lw_binary_op op) : code(first_binary + op) {}

    uint8_t code = 0;
};

} // namespace lanewise::ops
