#pragma once

#include "primitives/definition.h"
#include "runtime/executable.h"

namespace lanewise::primitives {

/// A definition made ready to run: it checks the pointers of a call, and binds them to the plan.
class Primitive {
public:
    explicit Primitive(const Definition &definition);

    void execute(const void *const *inputs, int input_count, void *const *outputs, int output_count,
                 int max_threads) const;

    const runtime::Executable &executable() const { return executable_; }

private:
    struct Slot {
        const char *name;
        Footprint footprint;
        bool needs_pointer;
        bool allows_pointer;
        uint8_t may_alias; ///< Bit k: this output may be the very memory of input k.
    };

    [[noreturn]] void refuse_arrays(const void *inputs, int input_count, int output_count) const;
    [[noreturn]] void refuse_pointer(size_t slot) const;
    void check_overlap(size_t output, size_t other, bool same_start) const;

    InplaceVector<Slot, max_operands> slots_;
    size_t input_slots_;

    std::array<std::array<std::byte, sizeof(double)>, 2> parameters_{};
    runtime::Executable executable_;
};

} // namespace lanewise::primitives
