#include "api/status.h"
#include "api/verbose.h"
#include "core/error.h"
#include "primitives/binary.h"
#include "primitives/eltwise.h"
#include "primitives/prelu.h"
#include "primitives/reorder.h"
#include "runtime/settings.h"

using namespace lanewise;

namespace {

/// A descriptor has compiled its kernels already, so its primitives share everything with it.
struct Shared {
    explicit Shared(const primitives::Definition &definition) : primitive(definition) {}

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

namespace {

template <class Define>
lw_status create(lw_primitive_desc **pd, const lw_attr *attr, Define define) {
    return api::guarded([&] {
        lw_primitive_desc *&result = required(pd, "pd");
        if (attr) invalid("attr must be NULL: no attributes are defined");
        const bool verbose = runtime::settings().verbose;
        const auto start = verbose ? api::Clock::now() : api::Clock::time_point{};

        const primitives::Definition definition = define();
        auto shared = std::make_shared<Shared>(definition);
        if (verbose) {
            shared->description = api::describe(definition, shared->primitive);
            api::log("create", shared->description, start);
        }
        result = new lw_primitive_desc{std::move(shared)};
    });
}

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

int lw_eltwise_op_count() { return primitives::eltwise_count(); }

const lw_eltwise_info *lw_eltwise_op_info(lw_eltwise_op op) { return primitives::eltwise_info(op); }

lw_status lw_eltwise_forward_desc_create(lw_primitive_desc **pd, lw_eltwise_op op, double alpha,
                                         double beta, const lw_tensor_desc *src,
                                         const lw_tensor_desc *dst, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::eltwise_forward({op, alpha, beta}, src, dst);
    });
}

lw_status lw_eltwise_backward_desc_create(lw_primitive_desc **pd, lw_eltwise_op op, double alpha,
                                          double beta, const lw_tensor_desc *src,
                                          const lw_tensor_desc *diff_dst,
                                          const lw_tensor_desc *diff_src, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::eltwise_backward({op, alpha, beta}, primitives::Kept::src, src, diff_dst,
                                            diff_src);
    });
}

lw_status lw_eltwise_backward_from_dst_desc_create(
    lw_primitive_desc **pd, lw_eltwise_op op, double alpha, double beta, const lw_tensor_desc *dst,
    const lw_tensor_desc *diff_dst, const lw_tensor_desc *diff_src, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::eltwise_backward({op, alpha, beta}, primitives::Kept::dst, dst, diff_dst,
                                            diff_src);
    });
}

lw_status lw_prelu_forward_desc_create(lw_primitive_desc **pd, lw_prelu_mode mode, int channel_axis,
                                       const lw_tensor_desc *src, const lw_tensor_desc *weights,
                                       const lw_tensor_desc *dst, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::prelu_forward({mode, channel_axis}, src, weights, dst);
    });
}

lw_status lw_prelu_backward_desc_create(lw_primitive_desc **pd, lw_prelu_mode mode,
                                        int channel_axis, const lw_tensor_desc *src,
                                        const lw_tensor_desc *weights,
                                        const lw_tensor_desc *diff_dst,
                                        const lw_tensor_desc *diff_src,
                                        const lw_tensor_desc *diff_weights, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::prelu_backward({mode, channel_axis}, src, weights, diff_dst, diff_src,
                                          diff_weights);
    });
}

int lw_binary_op_count() { return primitives::binary_count(); }

const lw_binary_info *lw_binary_op_info(lw_binary_op op) { return primitives::binary_info(op); }

lw_status lw_binary_forward_desc_create(lw_primitive_desc **pd, lw_binary_op op,
                                        const lw_tensor_desc *src0, const lw_tensor_desc *src1,
                                        const lw_tensor_desc *dst, const lw_attr *attr) {
    return create(pd, attr, [&] { return primitives::binary_forward(op, src0, src1, dst); });
}

lw_status lw_binary_backward_desc_create(lw_primitive_desc **pd, lw_binary_op op,
                                         const lw_tensor_desc *src0, const lw_tensor_desc *src1,
                                         const lw_tensor_desc *diff_dst,
                                         const lw_tensor_desc *diff_src0,
                                         const lw_tensor_desc *diff_src1, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::binary_backward(op, src0, src1, diff_dst, diff_src0, diff_src1);
    });
}

lw_status lw_reorder_desc_create(lw_primitive_desc **pd, const lw_tensor_desc *src,
                                 const lw_tensor_desc *dst, const lw_attr *attr) {
    return create(pd, attr, [&] { return primitives::reorder(src, dst); });
}
