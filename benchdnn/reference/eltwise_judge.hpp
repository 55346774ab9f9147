#pragma once

#include "reference/functions.hpp"
#include "reference/verdict.hpp"

namespace lanewise::reference {

struct Eltwise {
    lw_eltwise_op op;
    double alpha = 0;
    double beta = 0;
};

// Holds single results of one operation to docs/numerics.md. Inputs are the values as stored.
class EltwiseJudge {
public:
    EltwiseJudge(const Eltwise &eltwise, Precision precision);

    [[nodiscard]] Verdict forward(double src, double dst) const;
    [[nodiscard]] Verdict backward(double src, double diff_dst, double diff_src) const;

private:
    template <class Real>
    [[nodiscard]] Arguments<Real> at(double x) const;
    template <class Real>
    [[nodiscard]] Verdict approximate_forward(const Function<Real> &function, double x,
                                              double y) const;
    template <class Real>
    [[nodiscard]] Verdict approximate_backward(const Function<Real> &function, double x, double dy,
                                               double dx) const;

    lw_eltwise_info info_;
    Precision precision_;
    double alpha_;
    double beta_;
    double flush_threshold_; // Activations and derivatives smaller than this may be zero.
    const Function<double> *function_;
    const Function<long double> *wide_function_;
};

} // namespace lanewise::reference
