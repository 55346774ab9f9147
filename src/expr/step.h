#pragma once

#include "core/kernel_spec.h"
#include "jit/ir/convert.h"
#include "jit/ir/transpose.h"

namespace lanewise::expr {

using jit::Value, jit::Vectors;

jit::Format format_of(uint8_t type);

/// A kernel's operands as its formula sees them: in the compute type, with one value for each
/// position of a step. A position is a vector of a panel, or an element of a bundle's column.
///
/// In memory order, only the values that change along the row are left column after column.
class Step {
public:
    /// Stream k is operand k.
    Step(jit::Builder &builder, const KernelSpec &spec, int parameter_count);

    int positions() const { return positions_; }
    Vectors everywhere(Value value) const { return Vectors(positions_, value); }
    /// Where a position lies among elements with these weights.
    int index_of(int position, const PerBundleAxis &weights) const;

    /// A vector for each of the operand's own elements of a column.
    Vectors load_columns(int operand) const;
    void store_columns(int operand, Vectors columns, jit::Narrowing narrowing) const;

    Vectors load(int operand) const;
    void store(int operand, const Vectors &values, jit::Narrowing narrowing) const;

    /// Values that stand still along the row, ready to meet those that do not.
    Vectors beside_moving(const Vectors &values) const;
    bool moves(const Vectors &values) const {
        return !jit::is_uniform(builder_.node(values[0]).block);
    }

private:
    Vectors load_vectors(int operand) const;
    void store_vectors(int operand, const Vectors &vectors, jit::Narrowing narrowing) const;
    /// Whether the operand's vectors are the step's as they are.
    bool lies_in_order(const KernelSpec::Operand &operand) const;

    jit::Builder &builder_;
    const KernelSpec &spec_;
    const StepShape &shape_;
    jit::Format compute_;
    int positions_;
};

} // namespace lanewise::expr
