#pragma once

#include <cstdint>

namespace benchdnn {

struct Sample {
    double x = 0;
    double dy = 1; // Stays 1 in a forward pass.
    double result = 0;
};

struct Assessment : Sample {
    bool ok = true;
    double expected = 0;
    double ulp_error = 0;
    double allowance = 0; // The absolute error that is accepted at x, where dy is 1.
    bool allowed = false; // Passed, where that allowance reaches the ULP bound or the value.

    // Errors that are `allowed` do not count, or any function with an allowance would show a worst
    // error just under its bound.
    [[nodiscard]] double counted_error() const { return allowed ? 0 : ulp_error; }
    [[nodiscard]] bool worse_than(const Assessment &other) const {
        return ok != other.ok ? other.ok : counted_error() > other.counted_error();
    }
};

struct Tally {
    int64_t inputs = 0;
    Assessment worst; // The first of equally bad ones.

    Tally &operator+=(const Tally &later) {
        inputs += later.inputs;
        if (later.worst.worse_than(worst)) worst = later.worst;
        return *this;
    }
};

} // namespace benchdnn
