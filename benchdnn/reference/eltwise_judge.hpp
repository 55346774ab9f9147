#pragma once

#include "reference/functions.hpp"
#include "reference/verdict.hpp"

namespace lanewise::reference {

struct Eltwise {
    lw_eltwise_op op;
    double alpha = 0;
    double beta = 0;
};

// Holds single results of one operation to docs/numerics.md. Inputs are the values as stored, and
// for a gradient from the output, x is that output.
class EltwiseJudge {
public:
    // f32 is judged in double, and f64 in `wide_type`.
    EltwiseJudge(const Eltwise &eltwise, Precision precision, WideType wide_type = in_long_double);

    // Forward, dy is ignored.
    [[nodiscard]] Verdict judge(Direction direction, double x, double dy, double result) const;
    [[nodiscard]] Verdict forward(double src, double dst) const {
        return judge(Direction::forward, src, 1, dst);
    }
    [[nodiscard]] Verdict backward(double src, double diff_dst, double diff_src) const {
        return judge(Direction::backward, src, diff_dst, diff_src);
    }

    // The value or the derivative.
    [[nodiscard]] double exact(Direction direction, double x) const;
    // The absolute error that is accepted in it, where it may be zero too.
    [[nodiscard]] double allowance(Direction direction, double x) const;
    [[nodiscard]] double ulp_bound(Direction direction) const {
        return function_->ulp_bound(direction);
    }

    // Whether the operation has this direction, and takes these parameters in it.
    [[nodiscard]] bool accepts(Direction direction) const;
    // An input within the domain, made from an ordinary value.
    [[nodiscard]] double into_domain(Direction direction, double ordinary) const;

private:
    [[nodiscard]] Point at(double x) const { return {x, alpha_, beta_, precision_.compute}; }
    [[nodiscard]] double in_double(Direction direction, double x) const;
    template <class Real>
    [[nodiscard]] Real allowance_for(Direction direction, double x, Real exact) const;
    template <class Real>
    [[nodiscard]] Verdict judge_value(double x, Real value, double y) const;
    template <class Real>
    [[nodiscard]] Verdict judge_gradient(Direction direction, double x, Real slope, double dy,
                                         double dx) const;

    Precision precision_;
    double alpha_;
    double beta_;
    double unit_roundoff_;
    double flush_threshold_; // Activations and derivatives smaller than this may be zero.
    const Function<double> *function_;
    WideFormulas wide_formulas_;
};

} // namespace lanewise::reference
