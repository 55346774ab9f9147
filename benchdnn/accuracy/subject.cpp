#include "accuracy/subject.hpp"

#include "accuracy/mpfr.hpp"
#include "reference/formats.hpp"

namespace benchdnn {

using namespace lanewise::reference;

Subject::Subject(const Eltwise &eltwise, Direction direction, lw_data_type type, Kernel kernel)
    : direction_(direction), type_(type), kernel_(std::move(kernel)),
      judge_(eltwise, {compute_type({type}), type}),
      arbiter_(type == LW_F64 ? Judge(eltwise, {type, type}, mpfr_type()) : judge_) {}

double Subject::bound() const {
    const double bound = judge_.ulp_bound(direction_);
    return format_of(type_).bytes == 2 ? std::min(bound, 1.0) : bound;
}

Assessment Subject::ask(const Judge &judge, const Sample &sample) const {
    const Verdict verdict = judge.judge(direction_, sample.x, sample.dy, sample.result);
    const double allowance = judge_.allowance(direction_, sample.x);
    const double strict =
        std::min(bound() * format_of(type_).ulp(verdict.expected), std::abs(verdict.expected));
    const bool lenient = allowance > 0 && allowance * std::abs(sample.dy) >= strict;
    const bool allowed = verdict.excused || (verdict.ok && lenient);
    return {sample, verdict.ok, verdict.expected, verdict.ulp_error, allowance, allowed};
}

} // namespace benchdnn
