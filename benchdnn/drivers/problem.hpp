// What a driver makes of one case: all that checking and timing need to know about it.
#pragma once

#include "cli/text.hpp"
#include "reference/findings.hpp"

#include <memory>
#include <optional>
#include <span>

namespace benchdnn {

using lanewise::reference::Findings;
using lanewise::reference::Tensor;

// The case needs something that Lanewise lacks, or has no meaning. The run goes on.
struct Skip : std::runtime_error {
    using runtime_error::runtime_error;
};

// Tensors come in the order of the create call: the inputs, then the outputs.
class Operation {
public:
    explicit Operation(bool backward) : backward_(backward) {}
    virtual ~Operation() = default;

    [[nodiscard]] bool backward() const { return backward_; }
    [[nodiscard]] virtual std::string name() const = 0;
    virtual lw_status describe(lw_primitive_desc **pd,
                               std::span<const lw_tensor_desc> tensors) const = 0;
    // Moves an ordinary value of an input to where the operation is defined.
    [[nodiscard]] virtual double into_domain(int /*input*/, double ordinary) const {
        return ordinary;
    }
    [[nodiscard]] virtual Findings check(std::span<const Tensor> tensors) const = 0;

private:
    bool backward_;
};

struct TensorSpec {
    Dims dims;
    lw_data_type type;
    std::string tag;

    bool operator==(const TensorSpec &) const = default;
    // Throws Skip if the tag does not fit the shape.
    [[nodiscard]] lw_tensor_desc desc() const;
};

struct Problem {
    std::shared_ptr<const Operation> operation;
    std::vector<TensorSpec> tensors;
    int input_count = 0;
    std::optional<int> overwritten_input; // The one that shares memory with the first output.

    [[nodiscard]] std::vector<lw_tensor_desc> descs() const;
    // The shape to which all of the tensors broadcast.
    [[nodiscard]] Dims full_dims() const;
    // The same problem with another size for the first axis. A broadcast stays one.
    [[nodiscard]] Problem with_batch(int64_t batch) const;
};

} // namespace benchdnn
