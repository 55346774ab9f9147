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
        bool is_present;
        uint8_t may_alias; ///< Bit k: this output may be the very memory of input k.
    };

    void check_counts(const void *inputs, int input_count, const void *outputs,
                      int output_count) const;
    void check_overlaps(std::span<std::byte *const> pointers) const;

    InplaceVector<Slot, max_operands> slots_;
    size_t input_slots_;
    InplaceVector<int, max_operands> sources_;
    std::array<std::array<std::byte, sizeof(double)>, 2> parameters_{};
    runtime::Executable executable_;
};

} // namespace lanewise::primitives
