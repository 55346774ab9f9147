#include "api/create.h"
#include "core/error.h"
#include "runtime/settings.h"

using namespace lanewise;

namespace {

/// A descriptor has compiled its kernels already, so its primitives share everything with it.
struct Shared {
    explicit Shared(primitives::Definition &definition) : primitive(definition) {}

    primitives::Primitive primitive;
    std::string description; ///< Empty unless verbose.
};

} // namespace

struct lw_primitive_desc {
    std::shared_ptr<const Shared> shared;
};

struct lw_primitive {
    std::shared_ptr<const Shared> shared;
};

api::Clock::time_point api::begin_creation(lw_primitive_desc **pd, const lw_attr *attr) {
    required(pd, "pd");
    if (attr && attr->zeroes_masked_rows)
        invalid("attr sets zero_masked_rows, which only softmax has");
    return runtime::settings().verbose ? Clock::now() : Clock::time_point{};
}

lw_primitive_desc *api::new_desc(primitives::Definition &definition, Clock::time_point start) {
    auto shared = std::make_shared<Shared>(definition);
    if (runtime::settings().verbose) {
        shared->description = describe(definition, shared->primitive);
        log("create", shared->description, start);
    }
    return new lw_primitive_desc{std::move(shared)};
}

namespace {

int max_threads_of(const lw_exec_options &options) {
    if (options.size < sizeof(lw_exec_options))
        invalid("options->size is {}; start from LW_EXEC_OPTIONS_INIT", options.size);
    if (options.max_threads < 0)
        invalid("options->max_threads is {}; it must not be negative", options.max_threads);
    return options.max_threads;
}

} // namespace

const char *lw_primitive_desc_impl(const lw_primitive_desc *pd) {
    return pd ? pd->shared->primitive.executable().implementation() : nullptr;
}

void lw_primitive_desc_destroy(lw_primitive_desc *pd) { delete pd; }

lw_status lw_primitive_create(lw_primitive **primitive, const lw_primitive_desc *pd) {
    return api::guarded([&] {
        lw_primitive *&result = required(primitive, "primitive");
        result = new lw_primitive{required(pd, "pd").shared};
    });
}

void lw_primitive_destroy(lw_primitive *primitive) { delete primitive; }

lw_status lw_primitive_execute(const lw_primitive *primitive, const void *const *inputs,
                               int input_count, void *const *outputs, int output_count,
                               const lw_exec_options *options) {
    return api::guarded([&] {
        const Shared &shared = *required(primitive, "primitive").shared;
        const bool verbose = !shared.description.empty();
        const auto start = verbose ? api::Clock::now() : api::Clock::time_point{};
        shared.primitive.execute(inputs, input_count, outputs, output_count,
                                 options ? max_threads_of(*options) : 0);
        if (verbose) api::log("execute", shared.description, start);
    });
}
