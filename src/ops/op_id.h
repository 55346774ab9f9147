#pragma once

#include <lanewise/lanewise.h>

#include <cstdint>

namespace lanewise::ops {

/// The operations that other primitives are made of, and that have no public list.
enum class Part : uint8_t {
    select, ///< x != 0 ? alpha : beta
    fma,    ///< x * alpha + beta, rounded once
    decay,  ///< exp(x) for an x that is not positive; a subnormal result may be zero.
};

/// Names an operation of any family in one byte.
struct OpId {
    static constexpr uint8_t first_binary = 192, first_part = 224;

    constexpr OpId() = default;
    constexpr OpId(lw_eltwise_op op) : code(op) {}
    constexpr OpId(lw_binary_op op) : code(first_binary + op) {}
    constexpr OpId(Part part) : code(first_part + uint8_t(part)) {}

    uint8_t code = 0;
};

/// Vector instructions for the operation or a gradient of it, very roughly.
int weight_of(OpId op);

} // namespace lanewise::ops
