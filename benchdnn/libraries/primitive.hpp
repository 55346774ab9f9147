// A primitive of any library. Each reads the clock itself, right around that library's C calls, so
// that nothing of benchdnn's is timed.
#pragma once

#include "drivers/problem.hpp"

#include <chrono>

namespace benchdnn {

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

class Primitive {
public:
    virtual ~Primitive() = default;

    // Executes `calls` times on one pointer per tensor, and returns the seconds that took.
    virtual double execute(std::span<void *const> tensors, int64_t calls) = 0;

    std::string impl;
    bool is_reference = false;   // Plain code that was never meant to be fast.
    double creation_seconds = 0; // Of the primitive descriptor and the primitive.
};

// Throws Skip if the library does not support the problem.
using CreatePrimitive = std::unique_ptr<Primitive> (*)(const Problem &problem, int threads);

template <auto destroy>
struct Destroyer {
    void operator()(auto *object) const { destroy(object); }
};

// Owns an object of a C library.
template <class Object, auto destroy>
using Handle = std::unique_ptr<Object, Destroyer<destroy>>;

} // namespace benchdnn
