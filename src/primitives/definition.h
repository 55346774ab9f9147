#pragma once

#include "expr/term.h"
#include "runtime/schedule.h"

namespace lanewise::primitives {

using expr::Term;

/// A primitive's own buffers: its parameters, and then one for each slot.
enum Buffer : int { parameter_buffer = plan::first_caller_buffer, first_slot_buffer };

/// "src", or "srcs[3]".
struct Name {
    Name(const char *text, int index = -1) : text(text), index(index) {}
    std::string operator*() const;

    const char *text;
    int index;
};

/// A slot of lw_primitive_execute.
struct Argument {
    Argument(Name name, const TensorDesc *desc) : name(name), desc(desc) {}

    Name name;
    const TensorDesc *desc; ///< Null if the tensor was left out.
    Footprint footprint;
};

enum class Need : bool { required, optional };

/// What a create call means: its arguments, checked, and passes of expressions over them. It refers
/// to the caller's descriptors, so it lasts only until a Primitive is made from it.
class Definition {
public:
    /// `operation` and `direction` are for logs.
    Definition(const char *operation, const char *direction);

    /// Each declares the next slot, and checks its descriptor if there is one.
    void input(Name name, const TensorDesc *desc, Need need = Need::required);
    void output(Name name, const TensorDesc *desc, Need need = Need::required);
    void require_same_shape(size_t slot, size_t as_slot) const;
    /// `axis` of a slot's tensor, counted from the first.
    int checked_axis(int axis, size_t slot, const char *name = "axis") const;

    /// f64 if any tensor is, and otherwise f32. Final once all slots are declared.
    DataType compute_type() const { return compute_type_; }
    double rounded(double value) const;
    std::span<const int64_t> dims(size_t slot) const { return shape(*slots[slot].desc); }
    /// A slot's tensor, whose first axis lies on the pass's `first_axis`.
    plan::Tensor tensor(size_t slot, int first_axis = 0) const {
        return {slots[slot].desc, first_axis, {first_slot_buffer + int(slot)}};
    }
    /// Scratch of the compute type. See runtime::Schedule.
    plan::Tensor temporary(size_t like_slot, unsigned flat_axes = 0);

    /// What follows is computed for each index of `shape`. Earlier Terms are no longer valid.
    void begin_pass(std::span<const int64_t> shape);
    /// The axes, as bits, that this pass's reductions run over. Returns the elements of such a row.
    int64_t reduce_over(unsigned axes);
    Term read(const plan::Tensor &tensor);
    Term read(size_t slot, int first_axis = 0) { return read(tensor(slot, first_axis)); }
    /// A number that reaches the kernel at execution, rounded to the compute type.
    Term parameter(double value);
    /// Writes come after all reads, and results, which have one element a row, come last.
    void write(const plan::Tensor &tensor, Term value);
    void write(size_t slot, Term value, int first_axis = 0) {
        write(tensor(slot, first_axis), value);
    }
    void write_result(const plan::Tensor &tensor, Term value);
    /// A result that is the sum over the axes on which it is broadcast.
    void write_sum(const plan::Tensor &tensor, Term term);
    /// See runtime::Pass::is_shortcut.
    void mark_as_shortcut() { pass().is_shortcut = true; }
    /// In a shortcut, after all other writes: the sum over the rows.
    void write_column_sum(const plan::Tensor &tensor, Term term);
    /// A whole pass. It keeps the bits where the types are the same.
    void copy(std::span<const int64_t> shape, const plan::Tensor &from, const plan::Tensor &to);

    /// Whole passes. See runtime::Schedule::add_parts.
    void copy_parts(const plan::Tensor &whole, std::span<const plan::Tensor> parts, bool is_split) {
        schedule_.add_parts(whole, parts, is_split);
    }

    /// Call once, at the end.
    runtime::Schedule &finish();

    const char *operation;
    const char *direction;
    std::vector<Argument> slots; ///< Inputs, then outputs.
    size_t input_slots = 0;
    std::vector<std::array<std::byte, parameter_bytes>> parameters;

private:
    void declare(Name name, const TensorDesc *desc, Need need);
    void set_outputs_aside(bool is_last);
    runtime::Pass &pass() { return schedule_.passes.back(); }

    DataType compute_type_ = LW_F32;
    runtime::Schedule schedule_;
    std::vector<std::pair<plan::Tensor, plan::Tensor>> late_copies_;
};

/// The bits of the axes from `first` up to `last`.
constexpr unsigned axes_between(int first, int last) { return (1U << last) - (1U << first); }

/// Checks the `count` of an array of descriptors.
std::span<const TensorDesc> checked_array(const TensorDesc *descs, int count, const char *name);

} // namespace lanewise::primitives
