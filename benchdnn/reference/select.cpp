#include "reference/select.hpp"

namespace lanewise::reference {
namespace {

double broadcast_value(const Tensor &operand, const Tensor &full, int64_t index) {
    return operand.get(broadcast_index(operand.desc(), full.desc(), index));
}

Findings check_forward(const Tensor &condition, const Tensor &src0, const Tensor &src1,
                       const Tensor &dst) {
    Findings findings;
    for (int64_t i = 0; i < dst.size(); ++i) {
        const double holds = broadcast_value(condition, dst, i);
        const double chosen = broadcast_value(holds != 0 ? src0 : src1, dst, i);
        findings.record(judge_exact(chosen, dst.get(i), {LW_F64, dst.type()}), "dst", dst, i,
                        {{"condition", holds}, {"chosen", chosen}});
    }
    findings.check_surroundings("dst", dst);
    return findings;
}

Findings check_gradient(const Tensor &condition, const Tensor &diff_dst, const Tensor &gradient,
                        bool is_first, lw_data_type compute) {
    const char *name = is_first ? "diff_src0" : "diff_src1";
    const Precision precision{compute, gradient.type()};
    Findings findings;
    std::vector<Sum> sums(gradient.size() == diff_dst.size() ? 0 : gradient.size());
    for (int64_t i = 0; i < diff_dst.size(); ++i) {
        const double holds = broadcast_value(condition, diff_dst, i);
        const double term = (holds != 0) == is_first ? diff_dst.get(i) : 0;
        if (sums.empty())
            findings.record(judge_exact(term, gradient.get(i), precision), name, gradient, i,
                            {{"condition", holds}});
        else
            sums[broadcast_index(gradient.desc(), diff_dst.desc(), i)].add(term);
    }
    findings.record_sums(sums, name, gradient, compute);
    return findings;
}

} // namespace

std::string Select::name() const { return "select"; }

// A condition of ordinary values would nearly always hold.
double Select::into_domain(int slot, double ordinary) const {
    return slot == 0 && -3 < ordinary && ordinary < 0 ? 0 : ordinary;
}

Findings Select::check(Slots t) const {
    if (!backward) return check_forward(*t[0], *t[1], *t[2], *t[3]);
    Findings findings;
    for (const int slot : {2, 3})
        if (t[slot])
            findings += check_gradient(*t[0], *t[1], *t[slot], slot == 2, compute_type_of(t));
    return findings;
}

} // namespace lanewise::reference
