#pragma once

#include "runtime/executable.h"

namespace lanewise::primitives {

/// A primitive's own buffers: its parameters, each in 8 bytes, and then one for each slot.
enum Buffer : int { parameter_buffer = plan::first_caller_buffer, first_slot_buffer };

/// A slot of lw_primitive_execute.
struct Argument {
    const char *name;
    const TensorDesc *desc; ///< Null if the tensor was left out.
    Footprint footprint;
};

/// What a create call means: its arguments, checked, and an expression over them. It refers to the
/// caller's descriptors, so it lasts only until a Primitive is made from it.
class Definition {
public:
    /// `operation` and `direction` are for logs.
    Definition(const char *operation, const char *direction)
        : operation(operation), direction(direction) {}

    /// Declares the next input slot, and checks its descriptor. The first gives the problem's
    /// shape.
    void input(const char *name, const TensorDesc *desc);
    /// Declares the next output slot, and checks its descriptor if there is one.
    void output(const char *name, const TensorDesc *desc, bool is_optional = false);
    void require_same_shape(size_t slot, size_t as_slot) const;

    /// An input slot's elements. Its first axis lies on the problem's `first_axis`.
    expr::NodeId read(size_t slot, int first_axis = 0);
    /// A number that reaches the kernel at execution, rounded to the compute type.
    expr::NodeId parameter(double value);
    /// Writes come after all reads and parameters, and a sum comes last.
    void write(size_t slot, expr::NodeId value, int first_axis = 0);
    void write_sum(size_t slot, expr::NodeId value, int first_axis);
    /// Sets aside what has been stated so far, which must write one sum alone, and starts anew over
    /// the same shape. A pass can hold only one sum.
    void end_first_pass();

    /// f64 if any tensor is, and otherwise f32. Final once all slots are declared.
    DataType compute_type() const { return problem.compute_type; }

    const char *operation;
    const char *direction;
    InplaceVector<Argument, max_operands> slots; ///< Inputs, then outputs.
    size_t input_slots = 0;
    InplaceVector<double, 2> parameters;

    plan::Problem problem;
    expr::Graph graph;
    std::unique_ptr<runtime::Pass> first_pass;

private:
    void declare(const char *name, const TensorDesc &desc);
    void use(size_t slot, int first_axis);
};

} // namespace lanewise::primitives
