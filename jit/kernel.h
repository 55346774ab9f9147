// The compiler's front door: a program goes in, and something to call comes out.
#pragma once

#include "jit/ir/program.h"
#include "jit/ir/target.h"

#include <cstddef>
#include <memory>

namespace lanewise::jit {

/// A stream's strides, in bytes.
struct Step {
    int64_t row;
    int64_t lane; ///< The stride that its Access speaks of.
};

class Kernel {
public:
    Kernel(const Kernel &) = delete;
    virtual ~Kernel() = default;

    /// Runs `rows` rows of `length` columns, but the last of `last_length`; all are at least 1.
    /// There is a pointer and a step for each stream. No byte outside the rows is touched.
    void operator()(std::byte *const *pointers, const Step *steps, int64_t rows, int64_t length,
                    int64_t last_length) const {
        entry_(pointers, steps, this, rows, length, last_length);
    }

    Isa isa() const { return isa_; }
    /// Instructions per column, roughly.
    double cost() const { return cost_; }

protected:
    using Entry = void (*)(std::byte *const *pointers, const Step *steps, const Kernel *self,
                           int64_t rows, int64_t length, int64_t last_length);

    Kernel(Entry entry, Isa isa, double cost) : entry_(entry), isa_(isa), cost_(cost) {}

private:
    Entry entry_;
    Isa isa_;
    double cost_;
};

/// The best instruction set that this CPU and its operating system support.
Isa host_isa();

/// Null if the host does not allow executable memory. The interpreter (Isa::none) needs none, and
/// runs a program for any target's capabilities.
std::unique_ptr<Kernel> compile(const Program &program, const Target &target);

} // namespace lanewise::jit
