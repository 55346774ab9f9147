#pragma once

#include "primitives/definition.h"
#include "runtime/executable.h"

namespace lanewise::primitives {

/// A definition made ready to run: it checks the pointers of a call, and binds them to the plan.
class Primitive {
public:
    /// Uses up the definition's passes and parameters.
    explicit Primitive(Definition &definition);

    void execute(const void *const *inputs, int input_count, void *const *outputs, int output_count,
                 int max_threads) const;

    const runtime::Executable &executable() const { return executable_; }

private:
    struct Slot {
        Name name;
        Footprint footprint;
        bool needs_pointer;
        bool allows_pointer;
        int placement; ///< An output may be the very memory of an input with the same number.
    };

    /// The bytes that a slot reaches in one call.
    struct Extent {
        uintptr_t begin;
        uintptr_t end;
    };

    Extent bind(size_t slot, const void *pointer, runtime::Buffers buffers) const;
    void execute_with_many(const void *const *inputs, void *const *outputs, int max_threads) const;
    [[noreturn]] void refuse_arrays(const void *inputs, int input_count, int output_count) const;
    [[noreturn]] void refuse_pointer(size_t slot) const;
    void check_overlap(size_t output, size_t other, bool same_start) const;

    std::vector<Slot> slots_;
    size_t input_slots_;
    std::vector<std::array<std::byte, parameter_bytes>> parameters_;
    runtime::Executable executable_;
};

} // namespace lanewise::primitives
