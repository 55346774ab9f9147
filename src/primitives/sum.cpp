// The terms are added pairwise. Where one kernel cannot take them all, groups of them go to scratch
// and join the end of the queue, which keeps the tree balanced.
#include "primitives/sum.h"

#include <deque>

namespace lanewise::primitives {
namespace {

/// That leaves a kernel room for its output, its parameters and the planner's operands.
constexpr size_t most_terms = max_operands - 4;

struct Addend {
    plan::Tensor tensor;
    double scale;
};

Term sum_of(Definition &definition, std::deque<Addend> &addends) {
    const size_t count = std::min(addends.size(), most_terms);
    std::deque<Term> terms;
    for (size_t k = 0; k < count; ++k, addends.pop_front()) {
        const Term x = definition.read(addends.front().tensor),
                   scale = definition.parameter(addends.front().scale);
        if (k % 2 == 0)
            terms.push_back(x * scale);
        else
            terms.back() = fma(x, scale, terms.back());
    }
    for (; terms.size() > 1; terms.erase(terms.begin(), terms.begin() + 2))
        terms.push_back(terms[0] + terms[1]);
    return terms[0];
}

} // namespace

Definition scaled_sum(int count, const double *scales, const TensorDesc *srcs,
                      const TensorDesc *dst) {
    Definition definition("sum", "forward");
    for (const TensorDesc &src : checked_array(srcs, count, "srcs"))
        definition.input({"srcs", int(&src - srcs)}, &src);
    definition.output("dst", dst);
    const size_t dst_slot = count;

    std::deque<Addend> addends;
    for (size_t slot = 0; slot < dst_slot; ++slot) {
        definition.require_same_shape(slot, dst_slot);
        addends.push_back({definition.tensor(slot), scales ? scales[slot] : 1});
    }
    while (!addends.empty()) {
        definition.begin_pass(shape(*dst));
        const Term total = sum_of(definition, addends);
        definition.write(
            addends.empty()
                ? definition.tensor(dst_slot)
                : addends.emplace_back(Addend{definition.temporary(dst_slot), 1}).tensor,
            total);
    }
    return definition;
}

} // namespace lanewise::primitives
