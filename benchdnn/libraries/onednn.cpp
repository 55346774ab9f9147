#include "libraries/onednn.hpp"

#include "drivers/binary.hpp"
#include "drivers/eltwise.hpp"
#include "drivers/eltwise_names.hpp"
#include "drivers/prelu.hpp"
#include "drivers/reorder.hpp"
#include "libraries/onednn_memory.hpp"

#include <dlfcn.h>
#include <oneapi/dnnl/dnnl_debug.h>

#include <functional>

namespace benchdnn {
namespace {

dnnl_cpu_isa_t isa_of(std::string_view lanewise_impl) {
    if (lanewise_impl == "jit:avx512_bf16") return dnnl_cpu_isa_avx512_core_bf16;
    if (lanewise_impl == "jit:avx512") return dnnl_cpu_isa_avx512_core;
    if (lanewise_impl == "jit:avx2") return dnnl_cpu_isa_avx2;
    return dnnl_cpu_isa_sse41;
}

// Looked up at run time, because it must be that of the OpenMP runtime which oneDNN loaded.
void set_threads(int threads) {
    static const auto set =
        reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "omp_set_num_threads"));
    if (!set) throw std::runtime_error("oneDNN has loaded no OpenMP runtime");
    set(threads);
}

struct Cpu {
    dnnl_engine_t engine = nullptr;
    dnnl_stream_t stream = nullptr;
};

const Cpu &cpu() {
    static const Cpu instance = [] {
        Cpu made;
        require(dnnl_engine_create(&made.engine, dnnl_cpu, 0));
        require(dnnl_stream_create(&made.stream, made.engine, dnnl_stream_default_flags));
        return made;
    }();
    return instance;
}

using Descs = std::vector<MemoryDesc>;

// How to ask oneDNN for an operation, and its argument number for each tensor.
struct Recipe {
    std::function<dnnl_status_t(dnnl_primitive_desc_t *, const Descs &)> describe;
    std::vector<int> roles;
};

dnnl_alg_kind_t algorithm_named(const std::string &name) {
    for (const auto &[first, last] :
         {std::pair(dnnl_eltwise_relu, dnnl_eltwise_hardswish),
          std::pair(dnnl_eltwise_relu_use_dst_for_bwd, dnnl_eltwise_clip_v2_use_dst_for_bwd),
          std::pair(dnnl_binary_add, dnnl_binary_ne)})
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
    const auto forward = [=](dnnl_primitive_desc_t *pd, const Descs &t) {
        return dnnl_eltwise_forward_primitive_desc_create(pd, cpu().engine, dnnl_forward_inference,
                                                          kind, t[0].get(), t[1].get(), alpha, beta,
                                                          nullptr);
    };
    const auto backward = [=](dnnl_primitive_desc_t *pd, const Descs &t) {
        return dnnl_eltwise_backward_primitive_desc_create(pd, cpu().engine, kind, t[2].get(),
                                                           t[1].get(), t[0].get(), alpha, beta,
                                                           nullptr, nullptr);
    };
    if (!eltwise.backward()) return {forward, {DNNL_ARG_SRC, DNNL_ARG_DST}};
    return {backward,
            {from_dst ? DNNL_ARG_DST : DNNL_ARG_SRC, DNNL_ARG_DIFF_DST, DNNL_ARG_DIFF_SRC}};
}

Recipe prelu_recipe(const PreluOperation &prelu) {
    const auto forward = [](dnnl_primitive_desc_t *pd, const Descs &t) {
        return dnnl_prelu_forward_primitive_desc_create(
            pd, cpu().engine, dnnl_forward_inference, t[0].get(), t[1].get(), t[2].get(), nullptr);
    };
    const auto backward = [](dnnl_primitive_desc_t *pd, const Descs &t) {
        return dnnl_prelu_backward_primitive_desc_create(pd, cpu().engine, t[0].get(), t[1].get(),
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
    const auto forward = [=](dnnl_primitive_desc_t *pd, const Descs &t) {
        return dnnl_binary_primitive_desc_create(pd, cpu().engine, kind, t[0].get(), t[1].get(),
                                                 t[2].get(), nullptr);
    };
    return {forward, {DNNL_ARG_SRC_0, DNNL_ARG_SRC_1, DNNL_ARG_DST}};
}

Recipe reorder_recipe() {
    const auto reorder = [](dnnl_primitive_desc_t *pd, const Descs &t) {
        return dnnl_reorder_primitive_desc_create(pd, t[0].get(), cpu().engine, t[1].get(),
                                                  cpu().engine, nullptr);
    };
    return {reorder, {DNNL_ARG_FROM, DNNL_ARG_TO}};
}

Recipe recipe_for(const Operation *operation) {
    if (const auto *eltwise = dynamic_cast<const EltwiseOperation *>(operation))
        return eltwise_recipe(*eltwise);
    if (const auto *prelu = dynamic_cast<const PreluOperation *>(operation))
        return prelu_recipe(*prelu);
    if (const auto *binary = dynamic_cast<const BinaryOperation *>(operation))
        return binary_recipe(*binary);
    if (dynamic_cast<const ReorderOperation *>(operation)) return reorder_recipe();
    throw Skip("oneDNN has no such operation");
}

class OnednnPrimitive final : public Primitive {
public:
    OnednnPrimitive(const Problem &problem, int threads)
        : recipe_(recipe_for(problem.operation.get())), threads_(threads) {
        for (const lw_tensor_desc &desc : problem.descs()) descs_.push_back(to_onednn(desc));
        set_threads(threads);
        dnnl_primitive_desc_t pd = nullptr;
        dnnl_primitive_t primitive = nullptr;

        const Stopwatch stopwatch;
        require(recipe_.describe(&pd, descs_));
        const Handle<dnnl_primitive_desc, dnnl_primitive_desc_destroy> pd_owner(pd);
        require(dnnl_primitive_create(&primitive, pd));
        creation_seconds = stopwatch.seconds();

        primitive_.reset(primitive);
        const char *name = nullptr;
        require(dnnl_primitive_desc_query(pd, dnnl_query_impl_info_str, 0, &name));
        impl = name;
    }

    double execute(std::span<void *const> tensors, int64_t calls) override {
        std::vector<Handle<dnnl_memory, dnnl_memory_destroy>> memories;
        std::vector<dnnl_exec_arg_t> arguments;
        for (size_t i = 0; i < tensors.size(); ++i) {
            dnnl_memory_t memory = nullptr;
            require(dnnl_memory_create(&memory, descs_[i].get(), cpu().engine, tensors[i]));
            memories.emplace_back(memory);
            arguments.push_back({recipe_.roles[i], memory});
        }
        set_threads(threads_);
        dnnl_stream_t stream = cpu().stream;
        const auto count = static_cast<int>(arguments.size());

        const Stopwatch stopwatch; // With OpenMP, execution is synchronous.
        for (int64_t call = 0; call < calls; ++call)
            require(dnnl_primitive_execute(primitive_.get(), stream, count, arguments.data()));
        return stopwatch.seconds();
    }

private:
    Recipe recipe_;
    int threads_;
    Descs descs_;
    Handle<dnnl_primitive, dnnl_primitive_destroy> primitive_;
};

} // namespace

CreatePrimitive prepare_onednn(std::string_view lanewise_impl) {
    // oneDNN takes the cap only before its first use. It has none outside x86.
    static const dnnl_status_t capped = dnnl_set_max_cpu_isa(isa_of(lanewise_impl));
    if (capped != dnnl_success && capped != dnnl_unimplemented)
        throw std::runtime_error("cannot cap oneDNN's instruction set");

    int capacity = 0;
    require(dnnl_get_primitive_cache_capacity(&capacity));
    require(dnnl_set_primitive_cache_capacity(0));
    require(dnnl_set_primitive_cache_capacity(capacity));
    return [](const Problem &problem, int threads) -> std::unique_ptr<Primitive> {
        return std::make_unique<OnednnPrimitive>(problem, threads);
    };
}

} // namespace benchdnn
