#include "reference/binary.hpp"

#include "reference/formulas/binary.hpp"

namespace lanewise::reference {
namespace {

using namespace formulas;

// In the templates, Real is double to judge f32, and long double to judge f64.
template <class Real>
Verdict judge_value(const Binary &binary, double a, double b, double y, Precision precision) {
    // C99 Annex F fixes these results of pow, to the sign of a zero.
    const bool special = a == 0 || a == 1 || isinf(a) || b == 0 || isinf(b);
    if (binary.forward_ulp() == correctly_rounded || special)
        return judge_exact(binary_value(binary.op, a, b), y, precision);
    return judge_approximate<Real>(binary_value<Real>(binary.op, a, b), y, precision.output,
                                   binary.forward_ulp(), 0);
}

// What one element of diff_dst adds to the gradient of one operand.
template <class Real>
struct Term {
    Real slope;
    double dy;
    double ulp_bound;
    Precision precision;

    [[nodiscard]] Real allowance() const {
        const bool is_tiny = abs(slope) < flush_threshold(precision.compute);
        return is_tiny ? tiny_derivative_allowance(slope, ulp_bound, precision.compute) : 0;
    }

    [[nodiscard]] Verdict judge(double result) const {
        if (ulp_bound == correctly_rounded)
            return judge_exact(dy * static_cast<double>(slope), result, precision);
        return judge_approximate_gradient(slope, allowance(), dy, result, precision, ulp_bound);
    }

    void add_to(Sum &sum) const {
        const long double term = static_cast<long double>(slope) * dy;
        if (ulp_bound == correctly_rounded) return sum.add(term);
        const Format format = format_of(precision.compute);
        sum.add(term, std::max<long double>(ulp_bound * format.ulp(term), abs(dy) * allowance()));

        // The derivative alone may leave the compute type's range, which dy does not undo.
        const bool is_huge =
            overflows({abs(slope) + ulp_bound * format.ulp(slope)}, precision.compute);
        if ((is_huge && isfinite(slope)) || (allowance() > 0 && isinf(dy))) sum.allow_overflow();
    }
};

template <class Real>
Findings check_gradient(const Binary &binary, Operand operand, const Tensor &src0,
                        const Tensor &src1, const Tensor &diff_dst, const Tensor &gradient,
                        lw_data_type compute) {
    const char *name = operand == Operand::first ? "diff_src0" : "diff_src1";
    const Precision precision{compute, gradient.type()};
    Findings findings;
    std::vector<Sum> sums(gradient.size() == diff_dst.size() ? 0 : gradient.size());
    for (int64_t i = 0; i < diff_dst.size(); ++i) {
        const int64_t i0 = broadcast_index(src0.desc(), diff_dst.desc(), i);
        const int64_t i1 = broadcast_index(src1.desc(), diff_dst.desc(), i);
        const double a = src0.get(i0);
        const double b = src1.get(i1);
        const double dy = diff_dst.get(i);
        const auto derivative = binary_derivative<Real>(binary.op, operand, a, b, compute);
        const auto term = derivative ? Term<Real>{*derivative, dy, binary.backward_ulp(), precision}
                                     : Term<Real>{0, 0, correctly_rounded, precision};
        if (sums.empty())
            findings.record(term.judge(gradient.get(i)), name, gradient, i,
                            {{"src0", a}, {"src1", b}, {"diff_dst", dy}});
        else
            term.add_to(sums[operand == Operand::first ? i0 : i1]);
    }
    findings.record_sums(sums, name, gradient, compute);
    return findings;
}

} // namespace

bool Binary::has_backward() const { return op < LW_BINARY_EQ; }

double Binary::forward_ulp() const { return op == LW_BINARY_POW ? 4 : correctly_rounded; }

double Binary::backward_ulp() const {
    return op == LW_BINARY_DIV || op == LW_BINARY_POW ? 6 : correctly_rounded;
}

double Binary::into_domain(int input, double ordinary) const {
    const bool is_base = op == LW_BINARY_POW && input == 0;
    const bool is_divisor = op == LW_BINARY_DIV && input == 1;
    if (ordinary == 0 && (is_base || is_divisor)) return 1;
    return is_base ? abs(ordinary) : ordinary;
}

Findings check_binary_forward(const Binary &binary, const Tensor &src0, const Tensor &src1,
                              const Tensor &dst) {
    const Precision precision{compute_type({src0.type(), src1.type(), dst.type()}), dst.type()};
    const auto judge = precision.compute == LW_F64 ? judge_value<long double> : judge_value<double>;
    Findings findings;
    for (int64_t i = 0; i < dst.size(); ++i) {
        const double a = src0.get(broadcast_index(src0.desc(), dst.desc(), i));
        const double b = src1.get(broadcast_index(src1.desc(), dst.desc(), i));
        findings.record(judge(binary, a, b, dst.get(i), precision), "dst", dst, i,
                        {{"src0", a}, {"src1", b}});
    }
    findings.check_surroundings("dst", dst);
    return findings;
}

Findings check_binary_backward(const Binary &binary, const Tensor &src0, const Tensor &src1,
                               const Tensor &diff_dst, const Tensor *diff_src0,
                               const Tensor *diff_src1) {
    const lw_data_type compute = compute_type_of({&src0, &src1, &diff_dst, diff_src0, diff_src1});
    const auto check = compute == LW_F64 ? check_gradient<long double> : check_gradient<double>;
    Findings findings;
    if (diff_src0)
        findings += check(binary, Operand::first, src0, src1, diff_dst, *diff_src0, compute);
    if (diff_src1)
        findings += check(binary, Operand::second, src0, src1, diff_dst, *diff_src1, compute);
    return findings;
}

} // namespace lanewise::reference
