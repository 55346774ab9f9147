// The C API, with its handles owned and its unexpected failures thrown.
#pragma once

#include "reference/eltwise.hpp"
#include "reference/prelu.hpp"

#include <memory>
#include <optional>
#include <variant>

namespace lanewise::test {

using reference::Direction;
using reference::Eltwise;
using reference::Prelu;
using Desc = lw_tensor_desc;
using Dims = std::vector<int64_t>;

inline constexpr std::array all_types{LW_F32, LW_F64, LW_BF16, LW_F16};
inline constexpr std::array all_directions{Direction::forward, Direction::backward,
                                           Direction::backward_from_dst};

inline constexpr Eltwise relu{LW_ELTWISE_RELU};
/// Leaves nothing but the conversion between two types.
inline constexpr Eltwise identity{LW_ELTWISE_LEAKY_RELU, 1};
inline constexpr Prelu per_channel{LW_PRELU_CHANNEL, 1};

Desc dense(lw_data_type type, const Dims &dims, const char *tag = nullptr);
Desc strided(lw_data_type type, const Dims &dims, const Dims &strides);

/// The arguments of a create call. The number of tensors tells forward from backward.
struct Problem {
    std::variant<Eltwise, Prelu> operation;
    std::vector<std::optional<Desc>> tensors;
    bool from_dst = false; ///< Of an element-wise gradient, whose first tensor is then dst.

    /// Only PReLU's backward pass has five tensors, and two outputs.
    size_t input_count() const { return tensors.size() == 5 ? 3 : tensors.size() - 1; }
    lw_status create(lw_primitive_desc **pd, const lw_attr *attr = nullptr) const;
};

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
