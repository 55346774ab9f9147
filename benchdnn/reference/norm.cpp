#include "reference/norm.hpp"

#include "reference/rows.hpp"

#include <fmt/core.h>

#include <optional>

namespace lanewise::reference {
namespace {

using Row = std::vector<double>;

// One row's statistics, and its elements once normalized. The letters are docs/numerics.md's.
class Normalized {
public:
    // A statistic without a value is computed.
    Normalized(const Row &x, std::optional<double> given_mean, std::optional<double> given_variance,
               double epsilon, lw_data_type compute)
        : x_(x), compute_(compute), c_(relative_bound(std::ssize(x), 8, compute)),
          tiny_(format_of(compute).smallest_normal()) {
        if (given_mean)
            mean = {*given_mean};
        else
            compute_mean();
        if (given_variance)
            variance = {*given_variance};
        else
            compute_variance();
        r = std::isinf(variance.value) ? NAN : 1 / std::sqrt(variance.value + epsilon);
        const bool squares_underflow = !given_variance && variance.value + epsilon < 4 * tiny_;
        is_ill_conditioned = drift() > 0.25 || squares_underflow;
    }

    Bounded mean{0};
    Bounded variance{0};
    long double r;
    bool is_ill_conditioned;

    [[nodiscard]] long double c() const { return c_; }
    // c A r: how far the mean's error moves z.
    [[nodiscard]] long double drift() const { return c_ * mean_magnitude_ * r; }
    // Z, with room for a mean or a z that underflows.
    [[nodiscard]] long double magnitude(int64_t k) const {
        return std::abs(exact_z(k)) + (mean_magnitude_ + tiny_) * r + tiny_;
    }
    [[nodiscard]] Bounded z(int64_t k) const {
        const long double value = exact_z(k);
        const long double error = c_ * magnitude(k) + std::abs(value) * drift() * drift();
        const bool may_overflow =
            !std::isnan(r) &&
            (mean.may_overflow || variance.may_overflow ||
             overflows({std::abs(x_[k] - mean.value), std::abs(value) + error, r}, compute_));
        return {value, error, may_overflow};
    }

private:
    [[nodiscard]] long double exact_z(int64_t k) const { return (x_[k] - mean.value) * r; }

    void compute_mean() {
        Sum sum;
        for (const double x : x_) sum.add(x);
        mean = sum.mean(compute_);
        mean.may_overflow |= std::isinf(mean.value);
        mean_magnitude_ = sum.magnitudes() / x_.size();
    }

    void compute_variance() {
        Sum squares;
        for (const double x : x_) squares.add((x - mean.value) * (x - mean.value));
        const Format format = format_of(compute_);
        const long double bound = c_ + 4 * format.unit_roundoff();
        const long double shift = c_ * mean_magnitude_;
        variance.value = squares.value() / x_.size();
        variance.error = bound * variance.value + shift * shift + 2 * format.smallest();
        if (overflows({squares.value() * (1 - bound)}, compute_)) variance.value = HUGE_VAL;
        variance.may_overflow = !std::isfinite(squares.value()) || mean.may_overflow ||
                                overflows({squares.value() + variance.error * x_.size()}, compute_);
    }

    const Row &x_;
    lw_data_type compute_;
    long double c_;
    long double tiny_;               // Below this, rounding errors stop shrinking.
    long double mean_magnitude_ = 0; // A
};

class Checker {
public:
    Checker(const Norm &norm, Slots slots)
        : norm_(norm), compute_(compute_type_of(slots)), format_(format_of(compute_)),
          rows_(slots[0]->desc(), [&](int axis) {
              return axis >= axis_from_start(norm.axis, slots[0]->desc().rank);
          }) {
        for (size_t slot = 0; slot < slots.size(); ++slot)
            tensors_[norm.roles()[slot]] = slots[slot];
        scale_ = parameter(Norm::scale, 1);
        shift_ = parameter(Norm::shift, 0);
        if (norm.backward) {
            diff_scale_.resize(rows_.length());
            diff_shift_.resize(rows_.length());
        }
    }

    Findings run() {
        for (int64_t row = 0; row < rows_.count(); ++row) {
            const Row x = rows_.read(*tensors_[Norm::src], row);
            const Normalized normalized(x, norm_.kind == LW_RMS_NORM ? 0 : given(Norm::mean, row),
                                        given(Norm::variance, row),
                                        round_to(compute_, norm_.epsilon), compute_);
            norm_.backward ? check_backward(normalized, row) : check_forward(normalized, row);
        }
        for (int64_t k = 0; k < std::ssize(diff_scale_); ++k) {
            if (!has_ill_conditioned_row_)
                record(Norm::diff_scale, k, diff_scale_[k].total(compute_));
            record(Norm::diff_shift, k, diff_shift_[k].total(compute_));
        }
        const std::span roles = norm_.roles();
        for (const Norm::Role role : roles.subspan(norm_.input_count(roles.size())))
            if (tensors_[role]) findings_.check_surroundings(names[role], *tensors_[role]);
        return findings_;
    }

private:
    static constexpr std::array names{"src", "mean",     "variance", "scale",      "shift",
                                      "dst", "diff_dst", "diff_src", "diff_scale", "diff_shift"};

    [[nodiscard]] Row parameter(Norm::Role role, double if_left_out) const {
        Row values(rows_.length(), if_left_out);
        for (int64_t k = 0; tensors_[role] && k < rows_.length(); ++k)
            values[k] = tensors_[role]->get(k);
        return values;
    }

    [[nodiscard]] bool saves_stats() const { return !norm_.backward && !norm_.given_stats; }

    [[nodiscard]] std::optional<double> given(Norm::Role statistic, int64_t row) const {
        if (saves_stats() || !tensors_[statistic]) return std::nullopt;
        return tensors_[statistic]->get(row);
    }

    void record(Norm::Role role, int64_t index, const Bounded &exact) {
        if (tensors_[role]) findings_.record(exact, compute_, names[role], *tensors_[role], index);
    }

    void check_forward(const Normalized &normalized, int64_t row) {
        if (saves_stats()) {
            record(Norm::mean, row, normalized.mean);
            record(Norm::variance, row, rows_.length() == 0 ? Bounded{NAN} : normalized.variance);
        }
        if (normalized.is_ill_conditioned) return;
        for (int64_t k = 0; k < rows_.length(); ++k) {
            const Bounded z = normalized.z(k);
            // The bound leaves open whether this z is zero, and which sign it has.
            if (std::isinf(scale_[k]) && std::abs(z.value) <= z.error) continue;
            const long double scaled = z.value * scale_[k];
            const long double error =
                std::abs(scale_[k]) * z.error + format_.smallest() +
                2 * format_.unit_roundoff() * (std::abs(scaled) + std::abs(shift_[k]));
            record(Norm::dst, rows_.index(row, k),
                   {scaled + shift_[k], error,
                    z.may_overflow || overflows({std::abs(scaled) + error}, compute_)});
        }
    }

    void check_backward(const Normalized &normalized, int64_t row) {
        const Row dy = rows_.read(*tensors_[Norm::diff_dst], row);
        std::vector<long double> g(dy.size());
        for (int64_t k = 0; k < rows_.length(); ++k) {
            const Bounded z = normalized.z(k);
            diff_shift_[k].add(dy[k]);
            diff_scale_[k].add(dy[k] * z.value, std::abs(dy[k]) * z.error);
            if (z.may_overflow) diff_scale_[k].allow_overflow();
            g[k] = static_cast<long double>(dy[k]) * scale_[k];
        }
        has_ill_conditioned_row_ |= normalized.is_ill_conditioned;
        if (normalized.is_ill_conditioned || !tensors_[Norm::diff_src]) return;
        if (norm_.given_stats)
            check_diff_src_given_stats(normalized.r, g, row);
        else
            check_diff_src(normalized, g, row);
    }

    // With room for a value that underflows.
    [[nodiscard]] long double magnitude(long double value) const {
        return std::abs(value) + format_.smallest_normal();
    }

    void check_diff_src_given_stats(long double r, const std::vector<long double> &g, int64_t row) {
        for (int64_t k = 0; k < rows_.length(); ++k)
            record(Norm::diff_src, rows_.index(row, k),
                   {r * g[k], 8 * format_.unit_roundoff() * magnitude(r * magnitude(g[k])),
                    overflows({std::abs(g[k]), r}, compute_)});
    }

    void check_diff_src(const Normalized &normalized, const std::vector<long double> &g,
                        int64_t row) {
        const int64_t n = rows_.length();
        Sum sum_g;
        Sum sum_gz;
        long double sum_gz_magnitudes = 0;
        bool may_overflow = false;
        for (int64_t k = 0; k < n; ++k) {
            const Bounded z = normalized.z(k);
            sum_g.add(g[k]);
            sum_gz.add(g[k] * z.value);
            sum_gz_magnitudes += magnitude(magnitude(g[k]) * normalized.magnitude(k));
            may_overflow |= z.may_overflow || overflows({std::abs(g[k])}, compute_);
        }
        const long double r = normalized.r;
        const long double bound = 3 * normalized.c() + 2 * normalized.drift() * normalized.drift();
        may_overflow |= overflows(
            {sum_g.magnitudes() * (1 + bound), sum_gz_magnitudes * (1 + bound)}, compute_);
        const long double mean_g = norm_.kind == LW_RMS_NORM ? 0 : sum_g.value() / n;
        for (int64_t k = 0; k < n; ++k) {
            const long double terms = magnitude(g[k]) + sum_g.magnitudes() / n +
                                      normalized.magnitude(k) * sum_gz_magnitudes / n;
            record(Norm::diff_src, rows_.index(row, k),
                   {r * (g[k] - mean_g - normalized.z(k).value * sum_gz.value() / n),
                    bound * magnitude(r * terms),
                    may_overflow || overflows({terms * (1 + bound), r * terms}, compute_)});
        }
    }

    Norm norm_;
    lw_data_type compute_;
    Format format_;
    Rows rows_;
    std::array<const Tensor *, names.size()> tensors_{}; // By role.
    Row scale_;
    Row shift_;
    std::vector<Sum> diff_scale_;
    std::vector<Sum> diff_shift_;
    bool has_ill_conditioned_row_ = false;
    Findings findings_;
};

} // namespace

std::span<const Norm::Role> Norm::roles() const {
    static constexpr std::array forward{src, scale, shift, dst, mean, variance};
    static constexpr std::array forward_given{src, mean, variance, scale, shift, dst};
    static constexpr std::array gradients{src,      mean,     variance,   scale,
                                          diff_dst, diff_src, diff_scale, diff_shift};
    if (backward) return gradients;
    return given_stats ? forward_given : forward;
}

std::string Norm::name() const {
    return fmt::format("{} norm axis {}{}{}", kind == LW_RMS_NORM ? "RMS" : "layer", axis,
                       epsilon == Norm{kind, axis}.epsilon ? ""
                                                           : fmt::format(" epsilon {:g}", epsilon),
                       given_stats ? " given stats" : "");
}

double Norm::into_domain(int slot, double ordinary) const {
    return roles()[slot] == variance ? std::abs(ordinary) : ordinary;
}

Findings Norm::check(Slots t) const { return Checker(*this, t).run(); }

} // namespace lanewise::reference
