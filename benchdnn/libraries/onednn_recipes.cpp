#include "libraries/onednn_recipes.hpp"

#include "drivers/binary.hpp"
#include "drivers/eltwise.hpp"
#include "drivers/eltwise_names.hpp"
#include "drivers/family_operation.hpp"
#include "drivers/prelu.hpp"
#include "drivers/reorder.hpp"
#include "reference/concat.hpp"
#include "reference/norm.hpp"
#include "reference/reduction.hpp"
#include "reference/scaled_sum.hpp"
#include "reference/select.hpp"
#include "reference/softmax.hpp"

#include <oneapi/dnnl/dnnl_debug.h>

#include <numeric>

namespace benchdnn {
namespace {

using namespace lanewise::reference;
using MemoryDescs = std::vector<MemoryDesc>;

dnnl_alg_kind_t algorithm_named(const std::string &name) {
    for (const auto &[first, last] :
         {std::pair(dnnl_eltwise_relu, dnnl_eltwise_hardswish),
          std::pair(dnnl_eltwise_relu_use_dst_for_bwd, dnnl_eltwise_clip_v2_use_dst_for_bwd),
          std::pair(dnnl_binary_add, dnnl_binary_ne),
          std::pair(dnnl_reduction_max, dnnl_reduction_norm_lp_power_p_sum)})
        for (int kind = first; kind <= last; ++kind)
            if (name == dnnl_alg_kind2str(dnnl_alg_kind_t(kind))) return dnnl_alg_kind_t(kind);
    throw Skip("oneDNN has no " + name);
}

Recipe eltwise_recipe(const EltwiseOperation &eltwise) {
    EltwiseOperation::Parameters parameters = eltwise.parameters();
    // oneDNN's logsigmoid is a softplus.
    if (parameters.op == LW_ELTWISE_LOGSIGMOID) parameters = {LW_ELTWISE_SOFTPLUS, -1};

    const bool from_dst = eltwise.direction() == Direction::backward_from_dst;
    const dnnl_alg_kind_t kind = algorithm_named(onednn_algorithm(parameters.op, from_dst));
    const auto alpha = static_cast<float>(parameters.alpha);
    const auto beta = static_cast<float>(parameters.beta);
    const auto forward = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine,
                             const MemoryDescs &t) {
        return dnnl_eltwise_forward_primitive_desc_create(
            pd, engine, dnnl_forward_inference, kind, t[0].get(), t[1].get(), alpha, beta, nullptr);
    };
    const auto backward = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine,
                              const MemoryDescs &t) {
        return dnnl_eltwise_backward_primitive_desc_create(
            pd, engine, kind, t[2].get(), t[1].get(), t[0].get(), alpha, beta, nullptr, nullptr);
    };
    if (!eltwise.backward()) return {forward, {DNNL_ARG_SRC, DNNL_ARG_DST}};
    return {backward,
            {from_dst ? DNNL_ARG_DST : DNNL_ARG_SRC, DNNL_ARG_DIFF_DST, DNNL_ARG_DIFF_SRC}};
}

Recipe prelu_recipe(const PreluOperation &prelu) {
    const auto forward = [](dnnl_primitive_desc_t *pd, dnnl_engine_t engine, const MemoryDescs &t) {
        return dnnl_prelu_forward_primitive_desc_create(
            pd, engine, dnnl_forward_inference, t[0].get(), t[1].get(), t[2].get(), nullptr);
    };
    const auto backward = [](dnnl_primitive_desc_t *pd, dnnl_engine_t engine,
                             const MemoryDescs &t) {
        return dnnl_prelu_backward_primitive_desc_create(pd, engine, t[0].get(), t[1].get(),
                                                         t[3].get(), t[4].get(), t[2].get(),
                                                         nullptr, nullptr);
    };
    if (!prelu.backward()) return {forward, {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_DST}};
    return {backward,
            {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_DIFF_DST, DNNL_ARG_DIFF_SRC,
             DNNL_ARG_DIFF_WEIGHTS}};
}

Recipe binary_recipe(const BinaryOperation &binary) {
    if (binary.backward()) throw Skip("oneDNN has no binary gradients");
    const dnnl_alg_kind_t kind = algorithm_named("binary_" + binary.name());
    const auto forward = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine,
                             const MemoryDescs &t) {
        return dnnl_binary_primitive_desc_create(pd, engine, kind, t[0].get(), t[1].get(),
                                                 t[2].get(), nullptr);
    };
    return {forward, {DNNL_ARG_SRC_0, DNNL_ARG_SRC_1, DNNL_ARG_DST}};
}

Recipe reorder_recipe() {
    const auto reorder = [](dnnl_primitive_desc_t *pd, dnnl_engine_t engine, const MemoryDescs &t) {
        return dnnl_reorder_primitive_desc_create(pd, t[0].get(), engine, t[1].get(), engine,
                                                  nullptr);
    };
    // Its scalar loop, which takes f16 under the instruction-set cap, is not named "ref".
    return {.describe = reorder, .roles = {DNNL_ARG_FROM, DNNL_ARG_TO}, .reference_name = "simple"};
}

Recipe select_recipe(const Select &select) {
    if (select.backward) throw Skip("oneDNN has no gradient of select");
    const auto forward = [](dnnl_primitive_desc_t *pd, dnnl_engine_t engine, const MemoryDescs &t) {
        return dnnl_binary_primitive_desc_create_v2(pd, engine, dnnl_binary_select, t[1].get(),
                                                    t[2].get(), t[0].get(), t[3].get(), nullptr);
    };
    return {forward, {DNNL_ARG_SRC_2, DNNL_ARG_SRC_0, DNNL_ARG_SRC_1, DNNL_ARG_DST}};
}

Recipe reduction_recipe(const Reduction &reduction) {
    const std::string name = lw_reduction_op_info(reduction.op)->name;
    const dnnl_alg_kind_t kind = reduction.op == LW_REDUCTION_PRODUCT
                                     ? dnnl_reduction_mul
                                     : algorithm_named("reduction_" + name);
    const auto reduce = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine, const MemoryDescs &t) {
        return dnnl_reduction_primitive_desc_create(pd, engine, kind, t[0].get(), t[1].get(),
                                                    static_cast<float>(reduction.p),
                                                    static_cast<float>(reduction.eps), nullptr);
    };
    return {reduce, {DNNL_ARG_SRC, DNNL_ARG_DST}};
}

Recipe softmax_recipe(const Softmax &softmax) {
    const dnnl_alg_kind_t kind =
        softmax.kind == LW_SOFTMAX ? dnnl_softmax_accurate : dnnl_softmax_log;
    const auto forward = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine,
                             const MemoryDescs &t) {
        return dnnl_softmax_forward_primitive_desc_create(pd, engine, dnnl_forward_inference, kind,
                                                          t[0].get(), t[1].get(), softmax.axis,
                                                          nullptr);
    };
    const auto backward = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine,
                              const MemoryDescs &t) {
        return dnnl_softmax_backward_primitive_desc_create(
            pd, engine, kind, t[2].get(), t[1].get(), t[0].get(), softmax.axis, nullptr, nullptr);
    };
    if (!softmax.backward) return {forward, {DNNL_ARG_SRC, DNNL_ARG_DST}};
    return {backward, {DNNL_ARG_DST, DNNL_ARG_DIFF_DST, DNNL_ARG_DIFF_SRC}};
}

// oneDNN normalizes the last axis alone, so the axes from `first` on become one.
lw_tensor_desc flattened_from(const lw_tensor_desc &desc, int first) {
    Dims dims(desc.dims, desc.dims + first);
    dims.push_back(-1);
    lw_tensor_desc view = desc;
    if (first + 1 < desc.rank &&
        lw_tensor_desc_reshape(&view, &desc, first + 1, dims.data()) != LW_SUCCESS)
        throw Skip("oneDNN cannot normalize several axes of this layout");
    return view;
}

Recipe norm_recipe(const Norm &norm, const Problem &problem) {
    constexpr std::array arguments{DNNL_ARG_SRC,       DNNL_ARG_MEAN,     DNNL_ARG_VARIANCE,
                                   DNNL_ARG_SCALE,     DNNL_ARG_SHIFT,    DNNL_ARG_DST,
                                   DNNL_ARG_DIFF_DST,  DNNL_ARG_DIFF_SRC, DNNL_ARG_DIFF_SCALE,
                                   DNNL_ARG_DIFF_SHIFT};
    Recipe recipe;
    std::array<std::optional<size_t>, arguments.size()> position; // By role.
    for (size_t i = 0; i < problem.tensors.size(); ++i) {
        const Norm::Role role = norm.roles()[problem.operation->slot_of(i)];
        const lw_tensor_desc desc = problem.tensors[i].desc();
        if (Norm::is_parameter(role) && desc.type != LW_F32)
            throw Skip("oneDNN's scale is timed in f32 alone");
        position[role] = i;
        recipe.roles.push_back(arguments[role]);
        recipe.tensors.push_back(
            Norm::is_statistic(role)
                ? desc
                : flattened_from(desc, Norm::is_parameter(role) ? 0 : norm.axis));
    }

    unsigned flags = 0;
    if (norm.given_stats) flags |= dnnl_use_global_stats;
    if (norm.kind == LW_RMS_NORM) flags |= dnnl_rms_norm;
    if (position[Norm::scale]) flags |= dnnl_use_scale;
    if (position[Norm::shift] || position[Norm::diff_shift]) flags |= dnnl_use_shift;
    recipe.describe = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine, const MemoryDescs &t) {
        const auto at = [&](Norm::Role role) {
            return position[role] ? t[*position[role]].get() : nullptr;
        };
        const auto epsilon = static_cast<float>(norm.epsilon);
        if (!norm.backward)
            return dnnl_layer_normalization_forward_primitive_desc_create(
                pd, engine, at(Norm::variance) ? dnnl_forward_training : dnnl_forward_inference,
                at(Norm::src), at(Norm::dst), at(Norm::variance), epsilon, flags, nullptr);
        return dnnl_layer_normalization_backward_primitive_desc_create(
            pd, engine,
            at(Norm::diff_scale) || at(Norm::diff_shift) ? dnnl_backward : dnnl_backward_data,
            at(Norm::diff_src), at(Norm::diff_dst), at(Norm::src), at(Norm::variance), epsilon,
            flags, nullptr, nullptr);
    };
    return recipe;
}

// Of an operation on any number of sources, whose last tensor is dst.
std::vector<int> roles_of_sources(int count) {
    std::vector<int> roles(count + 1, DNNL_ARG_DST);
    std::iota(roles.begin(), roles.end() - 1, DNNL_ARG_MULTIPLE_SRC);
    return roles;
}

std::vector<const_dnnl_memory_desc_t> handles_of(const MemoryDescs &t) {
    std::vector<const_dnnl_memory_desc_t> handles(t.size());
    std::ranges::transform(t, handles.begin(), &MemoryDesc::get);
    return handles;
}

Recipe concat_recipe(const Concat &concat, int count) {
    if (concat.backward) throw Skip("oneDNN has no split");
    const auto join = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine, const MemoryDescs &t) {
        return dnnl_concat_primitive_desc_create(pd, engine, t.back().get(), count, concat.axis,
                                                 handles_of(t).data(), nullptr);
    };
    return {join, roles_of_sources(count)};
}

Recipe sum_recipe(const ScaledSum &sum, int count) {
    const std::vector<float> scales(sum.scales.begin(), sum.scales.end());
    const auto add = [=](dnnl_primitive_desc_t *pd, dnnl_engine_t engine, const MemoryDescs &t) {
        return dnnl_sum_primitive_desc_create(pd, engine, t.back().get(), count, scales.data(),
                                              handles_of(t).data(), nullptr);
    };
    return {add, roles_of_sources(count)};
}

template <class Parameters>
const Parameters *parameters_of(const Operation *operation) {
    const auto *family = dynamic_cast<const FamilyOperation<Parameters> *>(operation);
    return family ? &family->parameters() : nullptr;
}

Recipe recipe_without_views(const Operation *operation, int input_count) {
    if (const auto *eltwise = dynamic_cast<const EltwiseOperation *>(operation))
        return eltwise_recipe(*eltwise);
    if (const auto *prelu = dynamic_cast<const PreluOperation *>(operation))
        return prelu_recipe(*prelu);
    if (const auto *binary = dynamic_cast<const BinaryOperation *>(operation))
        return binary_recipe(*binary);
    if (dynamic_cast<const ReorderOperation *>(operation)) return reorder_recipe();
    if (const auto *select = parameters_of<Select>(operation)) return select_recipe(*select);
    if (const auto *reduction = parameters_of<Reduction>(operation))
        return reduction_recipe(*reduction);
    if (const auto *softmax = parameters_of<Softmax>(operation)) return softmax_recipe(*softmax);
    if (const auto *concat = parameters_of<Concat>(operation))
        return concat_recipe(*concat, input_count);
    if (const auto *sum = parameters_of<ScaledSum>(operation)) return sum_recipe(*sum, input_count);
    throw Skip("oneDNN has no such operation");
}

} // namespace

Recipe recipe_for(const Problem &problem) {
    if (const auto *norm = parameters_of<Norm>(problem.operation.get()))
        return norm_recipe(*norm, problem);
    Recipe recipe = recipe_without_views(problem.operation.get(), problem.input_count);
    recipe.tensors = problem.descs();
    return recipe;
}

} // namespace benchdnn
