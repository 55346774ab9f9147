#include "runtime/schedule.h"

#include <numeric>

namespace lanewise::runtime {

plan::Tensor Schedule::temporary(const TensorDesc &like, DataType type, unsigned flat_axes) {
    TensorDesc &desc = temporaries_.emplace_front();
    desc.type = type;
    desc.rank = like.rank;
    for (int axis = 0; axis < desc.rank; ++axis)
        desc.dims[axis] = flat_axes >> axis & 1 ? 1 : like.dims[axis];

    std::array<int, max_rank> axes{};
    const std::span order = std::span(axes).first(desc.rank);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int axis) {
        return std::pair(-std::abs(offset_along(like, axis, 1)), axis);
    });
    set_dense_strides(desc, order);
    return {&desc, 0, plan_.allocate(element_count(desc) * size_of(type))};
}

plan::Plan Schedule::make_plan(int vector_bytes) {
    for (size_t pass = 0, stated = passes.size(); pass < stated; ++pass) {
        if (add_to_plan(pass, vector_bytes)) continue;
        for (Pass &part : split_at_reductions(passes[pass], *this)) {
            passes.push_back(std::move(part));
            if (!add_to_plan(passes.size() - 1, vector_bytes))
                throw std::logic_error("a part of a pass needs whole rows");
        }
    }
    return std::move(plan_);
}

bool Schedule::add_to_plan(size_t pass, int vector_bytes) {
    auto &[problem, graph] = passes[pass];
    plan::Work &work = problem.work;
    work.formula = KernelSpec::Formula::primitive;
    work.pass = int(pass);
    work.weight = graph.weight();
    work.reductions = graph.reduction_count();
    const std::optional<Combine> trailing = graph.trailing_reduction();
    work.needs_whole_rows = work.reductions > 0 && !trailing;
    work.combine = trailing.value_or(Combine::sum);
    if (graph.parameter_count() == 0) work.parameters.reset();
    return plan::extend(plan_, problem, vector_bytes);
}

} // namespace lanewise::runtime
