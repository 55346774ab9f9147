#pragma once

#include "core/kernel_spec.h"
#include "jit/ir/convert.h"
#include "jit/ir/transpose.h"

namespace lanewise::expr {

using jit::Value, jit::Vectors;

jit::Format format_of(uint8_t type);

/// A value for each position of a step: for each vector of a panel, or each element of a bundle's
/// column.
struct Values {
    Vectors at;
    bool in_rows = false; ///< A bundle's vectors in memory order hold column after column instead.
};

/// A kernel's operands as its formula sees them, in the compute type.

class Step {
public:
    /// An operand and its stream have the same index.
    Step(jit::Builder &builder, const KernelSpec &spec, int parameter_count);

    int positions() const { return positions_; }
    Values everywhere(Value value) const { return {Vectors(positions_, value)}; }
    /// Where a position lies among elements with these weights.
    int index_of(int position, const PerBundleAxis &weights) const;

    /// A vector for each of the operand's own elements of a column.
    Vectors load_columns(int index) const;
    void store_columns(int index, Vectors columns, jit::Narrowing narrowing) const;

    /// In memory order, what changes along the row comes in rows.
    Values load(int index) const;
    void store(int index, const Values &values, jit::Narrowing narrowing) const;
    /// In rows if the bundle is in memory order.
    Values in_step_order(const Values &values) const;

private:
    Vectors load_vectors(int index) const;
    void store_vectors(int index, const Vectors &vectors, jit::Narrowing narrowing) const;
    /// Whether the operand's vectors are the step's as they are.
    bool lies_in_order(const KernelSpec::Operand &operand) const;

    jit::Builder &builder_;
    const KernelSpec &spec_;
    const StepShape &shape_;
    jit::Format compute_;
    int positions_;
};

} // namespace lanewise::expr
