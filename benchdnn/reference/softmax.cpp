#include "reference/softmax.hpp"

#include "reference/rows.hpp"

#include <fmt/core.h>

namespace lanewise::reference {
namespace {

using Row = std::vector<double>;

// expl is slow, and only f64 needs it.
long double exponential(long double x, lw_data_type compute) {
    return compute == LW_F64 ? std::exp(x) : std::exp(static_cast<double>(x));
}

std::vector<Bounded> forward_row(const Softmax &softmax, const Row &x, lw_data_type compute) {
    const bool is_log = softmax.kind == LW_LOG_SOFTMAX;
    const Bounded masked{is_log ? -HUGE_VAL : 0};
    const long double peak = std::ranges::max(x);
    const bool has_nan = std::ranges::any_of(x, [](double value) { return std::isnan(value); });
    if (has_nan || std::isinf(peak)) {
        const bool is_masked = softmax.zero_masked_rows && !has_nan && peak < 0;
        return std::vector(x.size(), is_masked ? masked : Bounded{NAN});
    }

    std::vector<Bounded> y(x.size(), masked);
    Sum sum;
    for (size_t k = 0; k < x.size(); ++k)
        if (std::isfinite(x[k])) sum.add(y[k].value = exponential(x[k] - peak, compute));
    const long double log_sum = std::log(sum.value());
    const double ulps = 8 + std::log2(x.size());
    const Format format = format_of(compute);
    for (size_t k = 0; k < x.size(); ++k) {
        if (std::isinf(x[k])) continue;
        const long double value = is_log ? x[k] - peak - log_sum : y[k].value / sum.value();
        y[k] = {value, is_log ? ulps * format.ulp(std::max(-value, 1.0L))
                              : (ulps + (peak - x[k])) * format.ulp(value)};
        y[k].may_flush = !is_log && value < flush_threshold(compute);
    }
    return y;
}

std::vector<Bounded> softmax_gradient(const Row &y, const Row &dy, lw_data_type compute) {
    Sum dot;
    for (size_t k = 0; k < y.size(); ++k) dot.add(static_cast<long double>(y[k]) * dy[k]);
    const long double bound = relative_bound(std::ssize(y), 12, compute);
    const long double smallest = format_of(compute).smallest();

    std::vector<Bounded> dx;
    dx.reserve(y.size());
    for (size_t k = 0; k < y.size(); ++k) {
        const long double terms = std::abs(dy[k]) + dot.magnitudes();
        const long double underflows = smallest * y.size();
        dx.push_back({y[k] * (dy[k] - dot.value()),
                      std::abs(y[k]) * (bound * terms + underflows) + smallest,
                      overflows({terms * (1 + bound)}, compute)});
    }
    return dx;
}

std::vector<Bounded> log_softmax_gradient(const Row &y, const Row &dy, lw_data_type compute) {
    Sum sum;
    for (const double term : dy) sum.add(term);
    const long double bound = relative_bound(std::ssize(y), 16, compute);

    std::vector<Bounded> dx;
    dx.reserve(y.size());
    for (size_t k = 0; k < y.size(); ++k) {
        const long double probability = exponential(y[k], compute);
        const long double share = probability * sum.magnitudes();
        const long double flushed = probability < flush_threshold(compute) ? share : 0;
        dx.push_back({dy[k] - probability * sum.value(),
                      bound * (std::abs(dy[k]) + share) + flushed + format_of(compute).smallest(),
                      overflows({probability, share, sum.magnitudes() * (1 + bound)}, compute)});
    }
    return dx;
}

} // namespace

std::string Softmax::name() const {
    return fmt::format("{}softmax axis {}{}", kind == LW_LOG_SOFTMAX ? "log-" : "", axis,
                       zero_masked_rows ? " masked" : "");
}

double Softmax::into_domain(int slot, double ordinary) const {
    if (!backward || slot != 0) return ordinary;
    return kind == LW_LOG_SOFTMAX ? -std::abs(ordinary) : std::abs(ordinary) / 4;
}

Findings Softmax::check(Slots t) const {
    const Tensor &output = *t.back();
    const char *output_name = backward ? "diff_src" : "dst";
    const lw_data_type compute = compute_type_of(t);
    const int row_axis = axis_from_start(axis, output.desc().rank);
    const Rows rows(output.desc(), [&](int other) { return other == row_axis; });
    const auto gradient = kind == LW_LOG_SOFTMAX ? log_softmax_gradient : softmax_gradient;

    Findings findings;
    for (int64_t row = 0; row < rows.count() && rows.length() > 0; ++row) {
        const Row data = rows.read(*t[0], row);
        const std::vector<Bounded> exact = backward ? gradient(data, rows.read(*t[1], row), compute)
                                                    : forward_row(*this, data, compute);
        for (int64_t k = 0; k < rows.length(); ++k)
            findings.record(exact[k], compute, output_name, output, rows.index(row, k),
                            {{backward ? "dst" : "src", data[k]}});
    }
    findings.check_surroundings(output_name, output);
    return findings;
}

} // namespace lanewise::reference
