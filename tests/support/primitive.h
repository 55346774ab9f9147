// The C API, with its handles owned and its unexpected failures thrown.
#pragma once

#include "reference/binary.hpp"
#include "reference/concat.hpp"
#include "reference/eltwise.hpp"
#include "reference/norm.hpp"
#include "reference/prelu.hpp"
#include "reference/reduction.hpp"
#include "reference/scaled_sum.hpp"
#include "reference/select.hpp"
#include "reference/softmax.hpp"

#include <memory>
#include <optional>
#include <variant>

namespace lanewise::test {

using reference::Binary;
using reference::Direction;
using reference::Eltwise;
using reference::Prelu;
using Desc = lw_tensor_desc;
using Dims = std::vector<int64_t>;

struct Reorder {};

inline constexpr std::array all_types{LW_F32, LW_F64, LW_BF16, LW_F16};
inline constexpr std::array all_directions{Direction::forward, Direction::backward,
                                           Direction::backward_from_dst};

inline constexpr Eltwise relu{LW_ELTWISE_RELU};
/// Leaves nothing but the conversion between two types.
inline constexpr Eltwise identity{LW_ELTWISE_LEAKY_RELU, 1};
inline constexpr Prelu per_channel{LW_PRELU_CHANNEL, 1};
inline constexpr Binary add{LW_BINARY_ADD}, power{LW_BINARY_POW};

Dims dims_of(const Desc &desc);
Desc dense(lw_data_type type, const Dims &dims, const char *tag = nullptr);
Desc strided(lw_data_type type, const Dims &dims, const Dims &strides);

/// The arguments of a create call. Where the operation does not say, the number of tensors tells
/// forward from backward.
struct Problem {
    using Operation =
        std::variant<Eltwise, Prelu, Binary, Reorder, reference::Select, reference::Reduction,
                     reference::Softmax, reference::Norm, reference::Concat, reference::ScaledSum>;

    Operation operation;
    std::vector<std::optional<Desc>> tensors;
    bool from_dst = false; ///< Of an element-wise gradient, whose first tensor is then dst.

    size_t input_count() const;
    lw_status create(lw_primitive_desc **pd, const lw_attr *attr = nullptr) const;

    /// What `use` makes of the operation if that is a reference::Family, and otherwise nothing.
    template <class Result>
    std::optional<Result> of_family(const auto &use) const {
        const auto visitor = [&]<class Parameters>(const Parameters &parameters) {
            std::optional<Result> result;
            if constexpr (reference::Family<Parameters>) result = use(parameters);
            return result;
        };
        return std::visit(visitor, operation);
    }
};

/// Null for each that is left out.
template <class Item>
std::vector<const Item *> addresses_of(const std::vector<std::optional<Item>> &items) {
    std::vector<const Item *> addresses;
    addresses.reserve(items.size());
    for (const std::optional<Item> &item : items) addresses.push_back(item ? &*item : nullptr);
    return addresses;
}

/// The two ways to change a tensor's type or layout and nothing else.
inline std::array<Problem, 2> conversions(const Desc &from, const Desc &to) {
    return {Problem{Reorder{}, {from, to}}, Problem{identity, {from, to}}};
}

std::string to_string(const Problem &problem);

/// The inputs, then the outputs.
using Pointers = std::vector<void *>;

/// Its descriptor is gone before it first runs.
class Primitive {
public:
    explicit Primitive(const Problem &problem);

    const lw_primitive *get() const { return handle_.get(); }
    const std::string &impl() const { return impl_; }
    lw_status try_execute(const Pointers &pointers, const lw_exec_options *options = nullptr) const;
    void execute(const Pointers &pointers, int max_threads = 0) const;

private:
    std::shared_ptr<lw_primitive> handle_;
    std::string impl_;
    int input_count_;
};

} // namespace lanewise::test
