#include "accuracy/period_table.hpp"

#include <numbers>

namespace benchdnn {
namespace {

constexpr long double period = 2 * std::numbers::pi_v<long double>;
constexpr int cell_bits = 14;
constexpr int cell_count = 1 << cell_bits;
constexpr int positions = 1024; // A cell is fitted as if it held this many inputs.

bool is_periodic(const Subject &subject) {
    const auto agree = [&](double a, double b) {
        return std::abs(subject.exact(a) / subject.exact(b) - 1) < 1e-9;
    };
    const auto repeats = [&](double x) {
        return agree(x, x + period) && agree(x, x - 99 * period);
    };
    return repeats(1000) && repeats(1001) && !agree(1000, 1001);
}

// The fraction of a period, in fixed point. The C library reduces any argument exactly.
uint64_t phase_of(long double x) {
    return std::llrint(std::atan2(std::sin(x), std::cos(x)) / period * 0x1p64L);
}

} // namespace

PeriodTable::PeriodTable(const Subject &subject) : subject_(subject) {
    if (!is_periodic(subject)) return;
    for (int cell = 0; cell < cell_count; ++cell) {
        const auto reference = [&](int position) {
            return subject.exact((cell + 1.0 * position / positions) * period / cell_count);
        };
        const std::optional<Fit> fit = fit_reference(reference, positions);
        cells_.push_back(fit ? fit->quartic : Quartic{{NAN}});
    }
}

bool PeriodTable::covers(const Run &run) const {
    const bool one_binade = (run.first ^ run.bits(run.count - 1)) >> 23 == 0;
    return !cells_.empty() && one_binade && std::isfinite(run[0]) && std::abs(run[0]) >= 64;
}

void PeriodTable::fill(const Run &block, double *values) const {
    const uint64_t step = phase_of(block[1] - block[0]);
    uint64_t phase = phase_of(block[0]);
    for (int i = 0; i < block_size; ++i, phase += step) {
        const auto within_cell = static_cast<int64_t>(phase << cell_bits >> 1);
        const double value = cells_[phase >> (64 - cell_bits)](within_cell * (0x1p-63 * positions));
        values[i] = std::isnan(value) ? subject_.exact(block[i]) : value;
    }
}

} // namespace benchdnn
