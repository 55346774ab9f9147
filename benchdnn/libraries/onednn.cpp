#include "libraries/onednn.hpp"

#include "libraries/onednn_recipes.hpp"

#include <dlfcn.h>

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

class OnednnPrimitive final : public Primitive {
public:
    OnednnPrimitive(const Problem &problem, int threads)
        : recipe_(recipe_for(problem)), threads_(threads) {
        for (const lw_tensor_desc &desc : recipe_.tensors) descs_.push_back(to_onednn(desc));
        set_threads(threads);
        dnnl_primitive_desc_t pd = nullptr;
        dnnl_primitive_t primitive = nullptr;

        const Stopwatch stopwatch;
        require(recipe_.describe(&pd, cpu().engine, descs_));
        const Handle<dnnl_primitive_desc, dnnl_primitive_desc_destroy> pd_owner(pd);
        require(dnnl_primitive_create(&primitive, pd));
        creation_seconds = stopwatch.seconds();

        primitive_.reset(primitive);
        const char *name = nullptr;
        require(dnnl_primitive_desc_query(pd, dnnl_query_impl_info_str, 0, &name));
        impl = name;
        is_reference = impl.find(recipe_.reference_name) != std::string::npos;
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
    std::vector<MemoryDesc> descs_;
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
