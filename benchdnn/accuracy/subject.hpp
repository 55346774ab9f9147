#pragma once

#include "accuracy/tally.hpp"
#include "reference/eltwise_judge.hpp"

#include <functional>

namespace benchdnn {

// Each pointer is to `block_size` elements, and a forward pass ignores `dy`. Several threads may
// call it at once.
using Kernel = std::function<void(void *x, void *dy, void *results)>;

// A kernel under test, and the contract that it is held to.
class Subject {
public:
    using Direction = lanewise::reference::Direction;

    // Throws Skip for f64 in a build without MPFR.
    Subject(const lanewise::reference::Eltwise &eltwise, Direction direction, lw_data_type type,
            Kernel kernel);

    void execute(void *x, void *dy, void *results) const { kernel_(x, dy, results); }

    [[nodiscard]] lw_data_type type() const { return type_; }
    [[nodiscard]] bool backward() const { return direction_ != Direction::forward; }
    [[nodiscard]] double bound() const; // In ULP.
    [[nodiscard]] double exact(double x) const { return judge_.exact(direction_, x); }

    // f64 is assessed in long double, which is dozens of times faster, and confirmed by MPFR.
    [[nodiscard]] Assessment assess(const Sample &sample) const { return ask(judge_, sample); }
    [[nodiscard]] Assessment confirm(const Sample &sample) const { return ask(arbiter_, sample); }

private:
    using Judge = lanewise::reference::EltwiseJudge;

    [[nodiscard]] Assessment ask(const Judge &judge, const Sample &sample) const;

    Direction direction_;
    lw_data_type type_;
    Kernel kernel_;
    Judge judge_;
    Judge arbiter_;
};

} // namespace benchdnn
