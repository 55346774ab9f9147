// The loops that touch every input of an f32 sweep, vectorised for the CPU that runs them. Each
// pointer is to `block_size` elements.
#pragma once

#include "accuracy/fit.hpp"
#include "accuracy/run.hpp"

namespace benchdnn {

void fill_inputs(const Run &block, float *x);
void fill_values(const Quartic &quartic, int first_position, double *values);

// How to measure a block's errors.
struct Scale {
    float dy;                  // 1 or -1.
    bool relative;             // In the ULP that a value just under a power of two would have.
    double least_ulp;          // An allowance's worth of error scores as much as the bound.
    std::optional<float> zero; // Scores nothing. Any other zero may have the wrong sign.
};

// Scores each result by its error in ULP, or as infinite where only the judge can tell.
void score(const double *values, const float *results, const Scale &scale, float *scores);
int position_of_highest(const float *scores);

} // namespace benchdnn
