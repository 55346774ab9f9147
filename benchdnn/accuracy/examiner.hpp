#pragma once

#include "accuracy/block.hpp"
#include "accuracy/subject.hpp"

#include <optional>

namespace benchdnn {

// Keeps the worst of the results that one thread shows it.
//
// A gradient's error is the derivative's relative error, plus the rounding of its product with dy.
// A dy of 1 or -1 shows the first alone, which tells the input that is worth a search for the dy
// that adds the most.
class Examiner {
public:
    // In ULP. A product that crosses a power of two is rounded in steps twice as large.
    static constexpr double most_added_by_dy = 1;

    // `subject` must outlive this object.
    explicit Examiner(const Subject &subject) : subject_(subject) {}

    // dy must be 1 or -1. A gradient that might fail with another dy gets a search at once.
    Assessment examine(const Sample &sample);
    // Searches at the least accurate gradient since the last search, if there was any.
    void try_hardest_dy();

    [[nodiscard]] const Assessment &worst() const { return worst_; }

private:
    Assessment record(const Sample &sample);
    Sample with_hardest_dy(const Assessment &at_unit_dy);

    const Subject &subject_;
    Assessment worst_;
    std::optional<Assessment> least_accurate_;
    Block x_{subject_.type()};
    Block dy_{subject_.type()};
    Block results_{subject_.type()};
};

} // namespace benchdnn
