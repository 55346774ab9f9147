// The create calls, and the lists of operations.
#include "api/create.h"
#include "primitives/binary.h"
#include "primitives/concat.h"
#include "primitives/eltwise.h"
#include "primitives/norm.h"
#include "primitives/prelu.h"
#include "primitives/reduction.h"
#include "primitives/reorder.h"
#include "primitives/select.h"
#include "primitives/softmax.h"
#include "primitives/sum.h"

using namespace lanewise;
using api::create;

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

lw_status lw_select_forward_desc_create(lw_primitive_desc **pd, const lw_tensor_desc *condition,
                                        const lw_tensor_desc *src0, const lw_tensor_desc *src1,
                                        const lw_tensor_desc *dst, const lw_attr *attr) {
    return create(pd, attr, [&] { return primitives::select_forward(condition, src0, src1, dst); });
}

lw_status lw_select_backward_desc_create(lw_primitive_desc **pd, const lw_tensor_desc *condition,
                                         const lw_tensor_desc *diff_dst,
                                         const lw_tensor_desc *diff_src0,
                                         const lw_tensor_desc *diff_src1, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::select_backward(condition, diff_dst, diff_src0, diff_src1);
    });
}

int lw_reduction_op_count() { return primitives::reduction_count(); }

const lw_reduction_info *lw_reduction_op_info(lw_reduction_op op) {
    return primitives::reduction_info(op);
}

lw_status lw_reduction_desc_create(lw_primitive_desc **pd, lw_reduction_op op, double p, double eps,
                                   const lw_tensor_desc *src, const lw_tensor_desc *dst,
                                   const lw_attr *attr) {
    return create(pd, attr, [&] { return primitives::reduction({op, p, eps}, src, dst); });
}

lw_status lw_softmax_forward_desc_create(lw_primitive_desc **pd, lw_softmax_kind kind, int axis,
                                         const lw_tensor_desc *src, const lw_tensor_desc *dst,
                                         const lw_attr *attr) {
    return create(pd, nullptr, [&] {
        return primitives::softmax_forward({kind, axis, attr && attr->zeroes_masked_rows}, src,
                                           dst);
    });
}

// The zeros of a masked row need nothing special here.
lw_status lw_softmax_backward_desc_create(lw_primitive_desc **pd, lw_softmax_kind kind, int axis,
                                          const lw_tensor_desc *dst, const lw_tensor_desc *diff_dst,
                                          const lw_tensor_desc *diff_src,
                                          const lw_attr * /*attr*/) {
    return create(pd, nullptr, [&] {
        return primitives::softmax_backward({kind, axis}, dst, diff_dst, diff_src);
    });
}

lw_status lw_norm_forward_desc_create(lw_primitive_desc **pd, lw_norm_kind kind, int axis,
                                      double epsilon, const lw_tensor_desc *src,
                                      const lw_tensor_desc *scale, const lw_tensor_desc *shift,
                                      const lw_tensor_desc *dst, const lw_tensor_desc *mean,
                                      const lw_tensor_desc *variance, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::norm_forward({kind, axis, epsilon, false}, {src, mean, variance, scale},
                                        shift, dst);
    });
}

lw_status lw_norm_forward_given_stats_desc_create(
    lw_primitive_desc **pd, lw_norm_kind kind, int axis, double epsilon, const lw_tensor_desc *src,
    const lw_tensor_desc *mean, const lw_tensor_desc *variance, const lw_tensor_desc *scale,
    const lw_tensor_desc *shift, const lw_tensor_desc *dst, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::norm_forward({kind, axis, epsilon, true}, {src, mean, variance, scale},
                                        shift, dst);
    });
}

lw_status lw_norm_backward_desc_create(lw_primitive_desc **pd, lw_norm_kind kind, int axis,
                                       double epsilon, const lw_tensor_desc *src,
                                       const lw_tensor_desc *mean, const lw_tensor_desc *variance,
                                       const lw_tensor_desc *scale, const lw_tensor_desc *diff_dst,
                                       const lw_tensor_desc *diff_src,
                                       const lw_tensor_desc *diff_scale,
                                       const lw_tensor_desc *diff_shift, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::norm_backward({kind, axis, epsilon, false}, {src, mean, variance, scale},
                                         diff_dst, diff_src, diff_scale, diff_shift);
    });
}

lw_status lw_norm_backward_given_stats_desc_create(
    lw_primitive_desc **pd, lw_norm_kind kind, int axis, double epsilon, const lw_tensor_desc *src,
    const lw_tensor_desc *mean, const lw_tensor_desc *variance, const lw_tensor_desc *scale,
    const lw_tensor_desc *diff_dst, const lw_tensor_desc *diff_src,
    const lw_tensor_desc *diff_scale, const lw_tensor_desc *diff_shift, const lw_attr *attr) {
    return create(pd, attr, [&] {
        return primitives::norm_backward({kind, axis, epsilon, true}, {src, mean, variance, scale},
                                         diff_dst, diff_src, diff_scale, diff_shift);
    });
}

lw_status lw_concat_desc_create(lw_primitive_desc **pd, int axis, int count,
                                const lw_tensor_desc *srcs, const lw_tensor_desc *dst,
                                const lw_attr *attr) {
    return create(pd, attr, [&] { return primitives::concat(axis, count, srcs, dst); });
}

lw_status lw_split_desc_create(lw_primitive_desc **pd, int axis, const lw_tensor_desc *src,
                               int count, const lw_tensor_desc *dsts, const lw_attr *attr) {
    return create(pd, attr, [&] { return primitives::split(axis, src, count, dsts); });
}

lw_status lw_sum_desc_create(lw_primitive_desc **pd, int count, const double *scales,
                             const lw_tensor_desc *srcs, const lw_tensor_desc *dst,
                             const lw_attr *attr) {
    return create(pd, attr, [&] { return primitives::scaled_sum(count, scales, srcs, dst); });
}
