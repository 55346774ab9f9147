#include "accuracy/sweep.hpp"

#include "accuracy/examiner.hpp"
#include "accuracy/loops.hpp"
#include "accuracy/parallel.hpp"
#include "accuracy/period_table.hpp"

namespace benchdnn {
namespace {

// Errors under this many ULP pass, whatever dy is. A correctly rounded gradient has none at dy = 1.
double safe_error(const Subject &subject) {
    if (!subject.backward()) return subject.bound();
    return std::max(subject.bound() - Examiner::most_added_by_dy, 2 * max_margin);
}

class Sweeper {
public:
    Sweeper(const Subject &subject, const PeriodTable &period_table, bool negative_dy)
        : subject_(subject), period_table_(period_table), examiner_(subject),
          safe_error_(safe_error(subject)) {
        dy_.fill(subject.backward() && negative_dy ? -1 : 1);
    }

    Tally sweep(const Run &run) {
        bisect(run);
        examiner_.try_hardest_dy();
        return {run.count, examiner_.worst()};
    }

private:
    // Finds each part of the run the cheapest source of values that can be trusted there.
    void bisect(const Run &run) {
        const auto reference = [&](int position) { return subject_.exact(run[position]); };
        if (period_table_.covers(run)) {
            for (int begin = 0; begin < run.count; begin += block_size) {
                period_table_.fill(run.part(begin, block_size), values_.data());
                screen(run.part(begin, block_size), max_margin, false);
            }
        } else if (const std::optional<Fit> fit = fit_reference(reference, run.count - 1)) {
            for (int begin = 0; begin < run.count; begin += block_size) {
                fill_values(fit->quartic, begin, values_.data());
                screen(run.part(begin, block_size), fit->margin, true);
            }
        } else if (run.count > block_size) {
            const int half = run.count / 2;
            bisect(run.part(0, half));
            bisect(run.part(half, half));
        } else {
            for (int i = 0; i < block_size; ++i) values_[i] = saturated(reference(i));
            screen(run, min_margin, false);
        }
    }

    void screen(const Run &block, double margin, bool smooth) {
        fill_inputs(block, x_.data());
        subject_.execute(x_.data(), dy_.data(), results_.data());
        score(values_.data(), results_.data(), scale_from_ends(smooth), scores_.data());

        const double safe = safe_error_ - margin;
        const int highest = position_of_highest(scores_.data());
        examine(highest);
        if (scores_[highest] < safe) return;

        // One failure is enough, or a broken function would take minutes to fail.
        for (int i = 0; i < block_size && examiner_.worst().ok; ++i) {
            if (scores_[i] < safe) continue;
            examine(i);
            scores_[i] = 0;
        }
        examine(position_of_highest(scores_.data()));
    }

    // What the judge grants at both ends of a smooth block, it grants in between. Zeros, ones and
    // infinities, which have rules of their own, are at an end too.
    Scale scale_from_ends(bool smooth) {
        const Assessment first = examine(0);
        const Assessment last = examine(block_size - 1);
        Scale scale = {.dy = dy_[0], .relative = subject_.backward(), .least_ulp = 0, .zero = {}};
        if (!smooth) return scale;
        scale.least_ulp = std::min(first.allowance, last.allowance) / subject_.bound();
        if (first.ok && last.ok && first.result == 0 && last.result == 0 &&
            std::signbit(first.result) == std::signbit(last.result))
            scale.zero = first.result;
        return scale;
    }

    Assessment examine(int i) { return examiner_.examine({x_[i], dy_[i], results_[i]}); }

    alignas(64) std::array<double, block_size> values_;
    std::array<float, block_size> x_;
    std::array<float, block_size> dy_;
    std::array<float, block_size> results_;
    std::array<float, block_size> scores_;
    const Subject &subject_;
    const PeriodTable &period_table_;
    Examiner examiner_;
    double safe_error_;
};

} // namespace

Tally sweep(const Subject &subject, std::span<const Run> runs) {
    const PeriodTable period_table(subject);
    return sum_in_parallel(runs.size(), [&](size_t i) {
        return Sweeper(subject, period_table, i % 2 == 1).sweep(runs[i]);
    });
}

} // namespace benchdnn
