#include "reference/reduction.hpp"

#include "reference/rows.hpp"

#include <fmt/core.h>

namespace lanewise::reference {
namespace {

using Row = std::vector<double>;

Sum sum_of(const Row &row) {
    Sum sum;
    for (const double x : row) sum.add(x);
    return sum;
}

// The greatest, or with a sign of -1 the least. -0 is less than +0.
double extreme_of(const Row &row, double sign) {
    double best = -HUGE_VAL;
    for (const double x : row) {
        if (std::isnan(x)) return x;
        if (sign * x > best || (sign * x == best && std::signbit(best))) best = sign * x;
    }
    return sign * best;
}

Verdict judge_product(const Row &row, double result, Precision precision) {
    long double product = 1;
    long double greatest = 1; // Of the partial products in any order.
    long double least = 1;
    for (const double x : row) {
        if (std::isnan(x)) return judge_exact(x, result, precision);
        product *= x;
        if (x != 0 && std::isfinite(x)) (std::abs(x) > 1 ? greatest : least) *= std::abs(x);
    }
    const Format compute = format_of(precision.compute);
    const long double bound = static_cast<long double>(row.size()) * compute.unit_roundoff();
    if (greatest * (1 + bound) > compute.largest() ||
        least * (1 - bound) < compute.smallest_normal())
        return unjudged;
    if (product == 0) return judge_exact(static_cast<double>(product), result, precision);
    return Bounded{product, bound * std::abs(product)}.judge(result, precision);
}

// powl is slow, and only f64 needs it.
long double power(long double base, double p, lw_data_type compute) {
    if (p == 1) return base;
    if (p == 2) return base * base;
    return compute == LW_F64 ? std::pow(base, p) : std::pow(static_cast<double>(base), p);
}

Bounded norm_of(const Reduction &reduction, const Row &row, lw_data_type compute) {
    const lw_reduction_op op = reduction.op;
    const bool adds_eps = op == LW_REDUCTION_NORM_LP_SUM || op == LW_REDUCTION_NORM_LP_POWER_P_SUM;
    const bool takes_root = op == LW_REDUCTION_NORM_LP_MAX || op == LW_REDUCTION_NORM_LP_SUM;
    const double p = round_to(compute, reduction.p);
    const long double eps = round_to(compute, reduction.eps);
    const double peak = std::max(extreme_of(row, 1), -extreme_of(row, -1));
    if (!row.empty() && !std::isfinite(peak)) return {peak};

    // Under a root, terms are in units of the greatest, since |x|^p may exceed even long double.
    const long double floor = takes_root ? std::pow(eps, 1.0L / p) : eps;
    const long double greatest = std::max<long double>(peak, adds_eps ? floor : 0);
    const long double unit = takes_root && greatest > 0 ? greatest : 1;
    Sum sum;
    for (const double x : row) sum.add(power(std::abs(x) / unit, p, compute));
    if (adds_eps) sum.add(takes_root ? power(floor / unit, p, compute) : eps);
    const long double norm =
        std::max(takes_root ? unit * std::pow(sum.value(), 1.0L / p) : sum.value(), floor);

    const int64_t underflows = takes_root ? 1 : std::ssize(row);
    return {norm, relative_bound(std::ssize(row), 8, compute) * norm +
                      static_cast<long double>(underflows) * format_of(compute).smallest()};
}

Verdict judge_row(const Reduction &reduction, const Row &row, double result, Precision precision) {
    switch (reduction.op) {
    case LW_REDUCTION_SUM: return sum_of(row).judge(result, precision);
    case LW_REDUCTION_MEAN: return sum_of(row).mean(precision.compute).judge(result, precision);
    case LW_REDUCTION_MIN: return judge_exact(extreme_of(row, -1), result, precision);
    case LW_REDUCTION_MAX: return judge_exact(extreme_of(row, 1), result, precision);
    case LW_REDUCTION_PRODUCT: return judge_product(row, result, precision);
    default: return norm_of(reduction, row, precision.compute).judge(result, precision);
    }
}

} // namespace

std::string Reduction::name() const {
    const lw_reduction_info &info = *lw_reduction_op_info(op);
    return info.parameter_count == 0 ? info.name : fmt::format("{}({:g},{:g})", info.name, p, eps);
}

double Reduction::into_domain(int /*slot*/, double ordinary) const {
    if (op != LW_REDUCTION_PRODUCT) return ordinary;
    // The factors above 1 multiply to about 2^32 at most, and those below it to 2^-32.
    const double spread = std::min(64.0 / static_cast<double>(row_length), 1.0);
    return std::copysign(std::exp2((std::fmod(std::abs(ordinary), 4) - 2) * spread), ordinary);
}

Findings Reduction::check(Slots t) const {
    const Tensor &src = *t[0];
    const Tensor &dst = *t[1];
    const Precision precision{compute_type_of(t), dst.type()};
    const Rows rows(src.desc(), [&](int axis) { return dst.desc().dims[axis] == 1; });
    Findings findings;
    for (int64_t row = 0; row < rows.count(); ++row)
        findings.record(judge_row(*this, rows.read(src, row), dst.get(row), precision), "dst", dst,
                        row, {});
    findings.check_surroundings("dst", dst);
    return findings;
}

} // namespace lanewise::reference
