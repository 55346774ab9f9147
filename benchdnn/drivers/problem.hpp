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
    // A tensor's slot in the C API, where one that is left out keeps its own. One past the last
    // tensor gives the number of slots.
    [[nodiscard]] virtual size_t slot_of(size_t tensor) const { return tensor; }

private:
    bool backward_;
};

struct TensorSpec {
    Dims dims;
    lw_data_type type;
    std::string tag;

    bool operator==(const TensorSpec &) const = default;
    [[nodiscard]] int64_t element_count() const;
    // Throws Skip if the tag does not fit the shape.
    [[nodiscard]] lw_tensor_desc desc() const;
};

// Which bytes the roof moves.
enum class Movement {
    broadcast, // Each full-size tensor, and weights that the batch shares once per image.
    rows,      // Each full-size tensor.
    parts,     // Each part, to or from its share of the whole.
};

struct Problem {
    std::shared_ptr<const Operation> operation;
    std::vector<TensorSpec> tensors; // Without those that the operation leaves out.
    int input_count = 0;
    std::optional<int> overwritten_input; // The one that shares memory with the first output.
    Movement movement = Movement::broadcast;
    std::vector<Dims> shown_shapes; // In a table, if not those of the first two inputs.
    std::vector<bool> has_batch;    // For each tensor, where its shape does not tell.

    [[nodiscard]] std::vector<lw_tensor_desc> descs() const;
    // The first of the tensors with the most elements.
    [[nodiscard]] const TensorSpec &largest() const;
    // The same problem with another size for the first axis. A broadcast stays one.
    [[nodiscard]] Problem with_batch(int64_t batch) const;
};

} // namespace benchdnn
