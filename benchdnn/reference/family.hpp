// What benchdnn and the tests need to know of an operation, in one form for several families.
#pragma once

#include "reference/findings.hpp"

#include <concepts>

namespace lanewise::reference {

// As Slots.
using Descs = std::span<const lw_tensor_desc *const>;

// The parameters of one create call.
template <class Parameters>
concept Family = requires(const Parameters operation, size_t count, lw_primitive_desc **pd,
                          Descs descs, const lw_attr *attr, Slots tensors) {
    { operation.name() } -> std::same_as<std::string>;
    { operation.backward } -> std::convertible_to<bool>;
    // How many of `count` slots are inputs.
    { operation.input_count(count) } -> std::same_as<size_t>;
    { operation.create(pd, descs, attr) } -> std::same_as<lw_status>;
    // Every element and the padding of each output.
    { operation.check(tensors) } -> std::same_as<Findings>;
};

// Moves an ordinary value of an input to where the results are finite and tell the most.
template <class Parameters>
double into_domain(const Parameters &operation, int slot, double ordinary) {
    if constexpr (requires { operation.into_domain(slot, ordinary); })
        return operation.into_domain(slot, ordinary);
    return ordinary;
}

} // namespace lanewise::reference
