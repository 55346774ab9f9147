#include "runtime/schedule.h"

#include <numeric>

namespace lanewise::runtime {

Pass Pass::copy(std::span<const int64_t> shape, const plan::Tensor &from, const plan::Tensor &to) {
    const DataType source = from.desc->type, target = to.desc->type;
    Pass pass(shape, source == LW_F64 || target == LW_F64 ? LW_F64 : LW_F32);
    pass.problem.work.keeps_bits = source == target;
    pass.problem.tensors = {from, to};
    pass.problem.input_count = 1;
    pass.graph.output(pass.graph.input());
    return pass;
}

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

void Schedule::add_parts(plan::Tensor whole, std::span<const plan::Tensor> parts, bool is_split) {
    const auto has_its_type = [&](const plan::Tensor &part) {
        return part.desc->type == whole.desc->type;
    };
    if (parts.size() > 1 && parts.size() < max_operands &&
        std::ranges::all_of(parts, has_its_type)) {
        plan::Problem &join =
            passes.emplace_back(Pass::copy(shape(*whole.desc), whole, whole)).problem;
        passes.back().is_shortcut = true;
        join.work.formula = KernelSpec::Formula::join;
        join.input_count = is_split ? 1 : int(parts.size());
        join.tensors = {whole};
        for (const plan::Tensor &part : parts)
            join.tensors.insert(join.tensors.size() - !is_split, part);
    }
    for (const plan::Tensor &part : parts) {
        passes.push_back(
            Pass::copy(shape(*part.desc), is_split ? whole : part, is_split ? part : whole));
        whole.window_start += part.desc->dims[whole.window_axis];
    }
}

plan::Plan Schedule::make_plan(int vector_bytes) {
    for (size_t pass = 0, stated = passes.size(); pass < stated; ++pass) {
        const bool is_planned = add_to_plan(pass, vector_bytes);
        if (is_planned && passes[pass].is_shortcut) break;
        if (is_planned || passes[pass].is_shortcut) continue;
        for (Pass &part : split_at_reductions(passes[pass], *this)) {
            passes.push_back(std::move(part));
            if (!add_to_plan(passes.size() - 1, vector_bytes))
                throw std::logic_error("a part of a pass cannot be planned");
        }
    }
    return std::move(plan_);
}

bool Schedule::add_to_plan(size_t pass, int vector_bytes) {
    auto &[problem, graph, is_shortcut] = passes[pass];
    plan::Work &work = problem.work;
    work.pass = int(pass);
    work.weight = graph.weight();
    work.reductions = graph.reduction_count();
    const std::optional<Combine> trailing = graph.trailing_reduction();
    work.needs_whole_rows = work.reductions > 0 && !trailing;
    work.wants_stash = work.needs_whole_rows && graph.stashable_term() != expr::no_node;
    work.combine = trailing.value_or(Combine::sum);
    if (graph.parameter_count() == 0) work.parameters.reset();
    return plan::extend(plan_, problem, vector_bytes);
}

} // namespace lanewise::runtime
