#pragma once

#include "accuracy/fit.hpp"
#include "accuracy/run.hpp"
#include "accuracy/subject.hpp"

#include <vector>

namespace benchdnn {

// Stands in for a reference of period 2 pi where neighbouring inputs are too far apart for a fit.
// Reducing a large argument costs the reference fifty times as much as a look-up here.
class PeriodTable {
public:
    // Covers nothing if the reference has no such period. `subject` must outlive the table.
    explicit PeriodTable(const Subject &subject);

    [[nodiscard]] bool covers(const Run &run) const;
    // The values are within `max_margin`.
    void fill(const Run &block, double *values) const;

private:
    const Subject &subject_;
    std::vector<Quartic> cells_; // NaN near zeros and poles.
};

} // namespace benchdnn
