/* Lanewise: CPU primitives for everything between a network's matrix multiplications.
 *
 * Describe the tensors, create a primitive descriptor, create a primitive from it, and execute
 * that as often as you like. Every function may be called from any thread. */
#ifndef LANEWISE_LANEWISE_H
#define LANEWISE_LANEWISE_H

#include <stddef.h>
#include <stdint.h>

#define LW_API __attribute__((visibility("default")))

/* A C caller may pass any int as an enumerator; a fixed type makes checking it defined in C++. */
#ifdef __cplusplus
#define LW_ENUM(name) enum name : int
extern "C" {
#else
#define LW_ENUM(name) enum name
#endif

/* ---- Status ------------------------------------------------------------------------------- */

/* A call that fails leaves all of its outputs as they were. */
typedef LW_ENUM(lw_status){
    LW_SUCCESS = 0, LW_INVALID_ARGUMENT,
    LW_UNSUPPORTED, /* The request is valid, so a host may fall back to its own code. */
    LW_OUT_OF_MEMORY, LW_INTERNAL_ERROR} lw_status;

/* The message of this thread's latest failed call; valid until its next one fails. */
LW_API const char *lw_last_error(void);

/* ---- Tensors ------------------------------------------------------------------------------ */

/* Numbered from 1, so that a zeroed descriptor is refused. LW_BOOL is one byte. It reads as 1
 * unless it is 0, and a result is stored in it as 1 unless it is zero. */
typedef LW_ENUM(lw_data_type){LW_F32 = 1, LW_F64, LW_BF16, LW_F16, LW_BOOL} lw_data_type;

/* "f32", "bf16", ...; NULL for a value that is no type. */
LW_API const char *lw_data_type_name(lw_data_type type);
/* Bytes per element; 0 for a value that is no type. */
LW_API size_t lw_data_type_size(lw_data_type type);

#define LW_MAX_RANK 12
/* The most tensors that one concat, split or sum takes. */
#define LW_MAX_TENSORS 65536

/* A plain value: copy it freely; there is nothing to destroy.
 *
 * An axis may be cut into inner blocks, listed from the outermost to the innermost and stored
 * densely. strides[a] is then the distance between whole blocks of axis a, and the axis is padded
 * to a whole number of them. Padding may hold anything on input, and is written as zero. */
typedef struct lw_tensor_desc {
    lw_data_type type;
    int rank;
    int64_t offset; /* Elements from the tensor's pointer to the element at index 0. */
    int64_t dims[LW_MAX_RANK];
    int64_t strides[LW_MAX_RANK]; /* In elements. Inputs may have zero or negative ones. */
    int block_count;
    int block_axes[LW_MAX_RANK];
    int64_t block_sizes[LW_MAX_RANK];
} lw_tensor_desc;

/* `tag` is a oneDNN layout tag ("nchw", "acdb", "axb", "nChw16c", ...); NULL means row-major. */
LW_API lw_status lw_tensor_desc_init(lw_tensor_desc *desc, lw_data_type type, int rank,
                                     const int64_t *dims, const char *tag);

LW_API lw_status lw_tensor_desc_init_strided(lw_tensor_desc *desc, lw_data_type type, int rank,
                                             const int64_t *dims, const int64_t *strides);

/* The last three arguments are oneDNN's inner_nblks, inner_blks and inner_idxs. */
LW_API lw_status lw_tensor_desc_init_blocked(lw_tensor_desc *desc, lw_data_type type, int rank,
                                             const int64_t *dims, const int64_t *strides,
                                             int block_count, const int64_t *block_sizes,
                                             const int64_t *block_axes);

/* Bytes from the tensor's pointer to the end of its last element, padding included. Negative
 * strides that reach below the pointer add their bytes. 0 for an empty or invalid descriptor. */
LW_API size_t lw_tensor_desc_size(const lw_tensor_desc *desc);

/* ---- Views: another descriptor over the same memory and the same pointer --------------------- */

/* `view` may be `desc`. A negative axis counts back from the end. A view that the layout cannot
 * express, such as a reshape that needs a copy, is LW_UNSUPPORTED. */

/* Inserts `count` axes of size 1, the first of which becomes `axis` of the view. */
LW_API lw_status lw_tensor_desc_expand_dims(lw_tensor_desc *view, const lw_tensor_desc *desc,
                                            int axis, int count);

/* Removes `count` axes of size 1, from `axis` on. */
LW_API lw_status lw_tensor_desc_squeeze(lw_tensor_desc *view, const lw_tensor_desc *desc, int axis,
                                        int count);

/* The same elements in row-major order, in another shape. One size may be -1: what is left. */
LW_API lw_status lw_tensor_desc_reshape(lw_tensor_desc *view, const lw_tensor_desc *desc, int rank,
                                        const int64_t *dims);

/* Axis k of the view is axis order[k] of `desc`. */
LW_API lw_status lw_tensor_desc_permute(lw_tensor_desc *view, const lw_tensor_desc *desc,
                                        const int *order);

/* The `count` indices start, start + step, ... of an axis. The step may be negative, but not 0. */
LW_API lw_status lw_tensor_desc_slice(lw_tensor_desc *view, const lw_tensor_desc *desc, int axis,
                                      int64_t start, int64_t count, int64_t step);

/* Repeats the tensor to this shape by NumPy's rule, with strides of 0. */
LW_API lw_status lw_tensor_desc_broadcast(lw_tensor_desc *view, const lw_tensor_desc *desc,
                                          int rank, const int64_t *dims);

/* ---- Primitives --------------------------------------------------------------------------- */

/* Attributes of a primitive; NULL means the defaults. A create call keeps no reference to them, and
 * refuses one that does not apply to it. */
typedef struct lw_attr lw_attr;

LW_API lw_status lw_attr_create(lw_attr **attr);
LW_API void lw_attr_destroy(lw_attr *attr);

/* For softmax: a row that is all -inf has probabilities of 0 (log-softmax: -inf), not NaN. */
LW_API lw_status lw_attr_set_zero_masked_rows(lw_attr *attr, int enabled);

/* A validated and planned operation, with its kernels picked. */
typedef struct lw_primitive_desc lw_primitive_desc;

/* Holds the code. It is immutable, outlives its descriptor, and may run on many threads at once. */
typedef struct lw_primitive lw_primitive;

/* What was picked: "jit:avx512_bf16", "jit:avx512", "jit:avx2" or "interpreter". */
LW_API const char *lw_primitive_desc_impl(const lw_primitive_desc *pd);
LW_API void lw_primitive_desc_destroy(lw_primitive_desc *pd);

LW_API lw_status lw_primitive_create(lw_primitive **primitive, const lw_primitive_desc *pd);
LW_API void lw_primitive_destroy(lw_primitive *primitive);

/* Start from LW_EXEC_OPTIONS_INIT. */
typedef struct lw_exec_options {
    size_t size;     /* sizeof(lw_exec_options), so that the struct can grow. */
    int max_threads; /* 0: as many as the caller's oneTBB arena and LANEWISE_NUM_THREADS allow. */
} lw_exec_options;

#define LW_EXEC_OPTIONS_INIT                                                                       \
    { sizeof(lw_exec_options), 0 }

/* Inputs and outputs go in the order in which the create call names their descriptors. A tensor
 * that was left out keeps its slot, which holds NULL; so may an empty tensor's.
 *
 * An output may be the very memory of an input with the same shape, layout and element size. Any
 * other overlap of dense tensors is refused; keeping the elements of tensors with gaps apart is the
 * caller's duty. `options` may be NULL. */
LW_API lw_status lw_primitive_execute(const lw_primitive *primitive, const void *const *inputs,
                                      int input_count, void *const *outputs, int output_count,
                                      const lw_exec_options *options);

/* ---- Element-wise ------------------------------------------------------------------------- */

/* clang-format off */
typedef LW_ENUM(lw_eltwise_op) {
    LW_ELTWISE_RELU,        /* max(x, 0) */
    LW_ELTWISE_LEAKY_RELU,  /* x > 0 ? x : alpha x */
    LW_ELTWISE_ELU,         /* x > 0 ? x : alpha (exp(x) - 1) */
    LW_ELTWISE_SELU,        /* 1.0507... times elu with alpha 1.6732... */
    LW_ELTWISE_CELU,        /* x > 0 ? x : alpha (exp(x / alpha) - 1) */
    LW_ELTWISE_GELU_ERF,    /* x (1 + erf(x / sqrt(2))) / 2 */
    LW_ELTWISE_GELU_TANH,   /* x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2 */
    LW_ELTWISE_SWISH,       /* x sigmoid(alpha x) */
    LW_ELTWISE_MISH,        /* x tanh(log(1 + exp(x))) */
    LW_ELTWISE_SOFTPLUS,    /* log(1 + exp(alpha x)) / alpha */
    LW_ELTWISE_LOGSIGMOID,  /* log(sigmoid(x)) */
    LW_ELTWISE_SIGMOID,     /* 1 / (1 + exp(-x)) */
    LW_ELTWISE_TANH,
    LW_ELTWISE_SOFTSIGN,    /* x / (1 + |x|) */
    LW_ELTWISE_HARDSWISH,   /* x hardsigmoid(x) */
    LW_ELTWISE_HARDSIGMOID, /* alpha x + beta, clamped to [0, 1] */
    LW_ELTWISE_CLIP,        /* x, clamped to [alpha, beta] */
    LW_ELTWISE_LINEAR,      /* alpha x + beta */

    LW_ELTWISE_EXP, LW_ELTWISE_EXP2, LW_ELTWISE_EXPM1,
    LW_ELTWISE_LOG, LW_ELTWISE_LOG2, LW_ELTWISE_LOG10, LW_ELTWISE_LOG1P,
    LW_ELTWISE_SQRT, LW_ELTWISE_RSQRT, LW_ELTWISE_RECIPROCAL, LW_ELTWISE_SQUARE,
    LW_ELTWISE_POW,         /* alpha x^beta */
    LW_ELTWISE_ERF,

    LW_ELTWISE_SIN, LW_ELTWISE_COS, LW_ELTWISE_TAN,
    LW_ELTWISE_ASIN, LW_ELTWISE_ACOS, LW_ELTWISE_ATAN,
    LW_ELTWISE_SINH, LW_ELTWISE_COSH,
    LW_ELTWISE_ASINH, LW_ELTWISE_ACOSH, LW_ELTWISE_ATANH,

    LW_ELTWISE_ABS, LW_ELTWISE_NEG, LW_ELTWISE_SIGN,
    LW_ELTWISE_ROUND,       /* Ties go to the even integer. */
    LW_ELTWISE_FLOOR, LW_ELTWISE_CEIL, LW_ELTWISE_TRUNC
} lw_eltwise_op;
/* clang-format on */

typedef struct lw_eltwise_info {
    const char *name;     /* The enumerator's ending, in lower case: "gelu_erf". */
    int parameter_count;  /* 0, 1 (alpha) or 2 (alpha and beta). The others are ignored. */
    double default_alpha; /* The values that give the function its usual form. */
    double default_beta;
    double forward_ulp; /* Error bounds in f32 and f64; 0.5 means correctly rounded. */
    double backward_ulp;
    int has_backward_from_dst; /* Whether the output can stand in for the input in the gradient. */
} lw_eltwise_info;

/* The operations are numbered from 0 to this count, exclusive. */
LW_API int lw_eltwise_op_count(void);
/* NULL for a value that is no operation. */
LW_API const lw_eltwise_info *lw_eltwise_op_info(lw_eltwise_op op);

LW_API lw_status lw_eltwise_forward_desc_create(lw_primitive_desc **pd, lw_eltwise_op op,
                                                double alpha, double beta,
                                                const lw_tensor_desc *src,
                                                const lw_tensor_desc *dst, const lw_attr *attr);

/* diff_src = diff_dst * op'(src) */
LW_API lw_status lw_eltwise_backward_desc_create(
    lw_primitive_desc **pd, lw_eltwise_op op, double alpha, double beta, const lw_tensor_desc *src,
    const lw_tensor_desc *diff_dst, const lw_tensor_desc *diff_src, const lw_attr *attr);

/* The same from the forward pass's output, so that the input need not be kept. */
LW_API lw_status lw_eltwise_backward_from_dst_desc_create(
    lw_primitive_desc **pd, lw_eltwise_op op, double alpha, double beta, const lw_tensor_desc *dst,
    const lw_tensor_desc *diff_dst, const lw_tensor_desc *diff_src, const lw_attr *attr);

/* ---- PReLU: src > 0 ? src : weights * src --------------------------------------------------- */

typedef LW_ENUM(lw_prelu_mode){
    LW_PRELU_ALL,      /* One slope, of any rank. */
    LW_PRELU_CHANNEL,  /* [C] or [1, C, 1, ...], on channel_axis; a negative axis counts back. */
    LW_PRELU_ELEMENT,  /* [1, rest...] or the full shape. */
    LW_PRELU_BROADCAST /* NumPy's rule, as in ONNX: the weights align with the last axes. */
} lw_prelu_mode;

/* Only LW_PRELU_CHANNEL reads channel_axis. */
LW_API lw_status lw_prelu_forward_desc_create(lw_primitive_desc **pd, lw_prelu_mode mode,
                                              int channel_axis, const lw_tensor_desc *src,
                                              const lw_tensor_desc *weights,
                                              const lw_tensor_desc *dst, const lw_attr *attr);

/* diff_weights has the shape of weights. Either gradient may be NULL, which leaves it out. */
LW_API lw_status lw_prelu_backward_desc_create(
    lw_primitive_desc **pd, lw_prelu_mode mode, int channel_axis, const lw_tensor_desc *src,
    const lw_tensor_desc *weights, const lw_tensor_desc *diff_dst, const lw_tensor_desc *diff_src,
    const lw_tensor_desc *diff_weights, const lw_attr *attr);

/* ---- Binary: src0 op src1, each broadcast to the other by NumPy's rule ----------------------- */

/* clang-format off */
typedef LW_ENUM(lw_binary_op) {
    LW_BINARY_ADD, LW_BINARY_SUB, LW_BINARY_MUL, LW_BINARY_DIV, LW_BINARY_POW,
    LW_BINARY_MIN, LW_BINARY_MAX, /* NaN if either operand is. -0 counts as less than +0. */
    /* These give 1 or 0. Only NE holds of a NaN. */
    LW_BINARY_EQ, LW_BINARY_NE, LW_BINARY_LT, LW_BINARY_LE, LW_BINARY_GT, LW_BINARY_GE
} lw_binary_op;
/* clang-format on */

typedef struct lw_binary_info {
    const char *name; /* The enumerator's ending, in lower case. */
    double forward_ulp;
    double backward_ulp; /* Of each term of a gradient, before any sum. */
    int has_backward;    /* The comparisons have none. */
} lw_binary_info;

/* As for the element-wise operations. */
LW_API int lw_binary_op_count(void);
LW_API const lw_binary_info *lw_binary_op_info(lw_binary_op op);

/* dst has the shape to which src0 and src1 broadcast. */
LW_API lw_status lw_binary_forward_desc_create(lw_primitive_desc **pd, lw_binary_op op,
                                               const lw_tensor_desc *src0,
                                               const lw_tensor_desc *src1,
                                               const lw_tensor_desc *dst, const lw_attr *attr);

/* Each gradient has its operand's shape, and is summed over the axes along which that was
 * broadcast. Either may be NULL, which leaves it out. */
LW_API lw_status lw_binary_backward_desc_create(
    lw_primitive_desc **pd, lw_binary_op op, const lw_tensor_desc *src0, const lw_tensor_desc *src1,
    const lw_tensor_desc *diff_dst, const lw_tensor_desc *diff_src0,
    const lw_tensor_desc *diff_src1, const lw_attr *attr);

/* ---- Select: condition ? src0 : src1, all three broadcast by NumPy's rule -------------------- */

/* The condition may have any type, and holds wherever it is not zero. */
LW_API lw_status lw_select_forward_desc_create(lw_primitive_desc **pd,
                                               const lw_tensor_desc *condition,
                                               const lw_tensor_desc *src0,
                                               const lw_tensor_desc *src1,
                                               const lw_tensor_desc *dst, const lw_attr *attr);

/* The operand that was not chosen gets +0. Each gradient is summed to its own shape, which like the
 * condition's must broadcast to that of diff_dst. Either may be NULL. */
LW_API lw_status lw_select_backward_desc_create(
    lw_primitive_desc **pd, const lw_tensor_desc *condition, const lw_tensor_desc *diff_dst,
    const lw_tensor_desc *diff_src0, const lw_tensor_desc *diff_src1, const lw_attr *attr);

/* ---- Reductions ----------------------------------------------------------------------------- */

/* clang-format off */
typedef LW_ENUM(lw_reduction_op) {
    LW_REDUCTION_SUM, LW_REDUCTION_MEAN,
    LW_REDUCTION_MIN, LW_REDUCTION_MAX, /* As LW_BINARY_MIN and LW_BINARY_MAX */
    LW_REDUCTION_PRODUCT,
    /* With s the sum of |x|^p: */
    LW_REDUCTION_NORM_LP_MAX,         /* max(s, eps)^(1/p) */
    LW_REDUCTION_NORM_LP_SUM,         /* (s + eps)^(1/p) */
    LW_REDUCTION_NORM_LP_POWER_P_MAX, /* max(s, eps) */
    LW_REDUCTION_NORM_LP_POWER_P_SUM  /* s + eps */
} lw_reduction_op;
/* clang-format on */

typedef struct lw_reduction_info {
    const char *name;    /* The enumerator's ending, in lower case. */
    int parameter_count; /* 0, or 2 for p and eps. */
} lw_reduction_info;

/* As for the element-wise operations. */
LW_API int lw_reduction_op_count(void);
LW_API const lw_reduction_info *lw_reduction_op_info(lw_reduction_op op);

/* dst has the dims of src, but 1 on each axis that is reduced. Only the norms read p, which is at
 * least 1, and eps, which is at least 0; both are finite. */
LW_API lw_status lw_reduction_desc_create(lw_primitive_desc **pd, lw_reduction_op op, double p,
                                          double eps, const lw_tensor_desc *src,
                                          const lw_tensor_desc *dst, const lw_attr *attr);

/* ---- Softmax -------------------------------------------------------------------------------- */

typedef LW_ENUM(lw_softmax_kind){LW_SOFTMAX, LW_LOG_SOFTMAX} lw_softmax_kind;

/* A negative axis counts back from the end. A tensor of rank 0 is one row, on axis 0 or -1. */
LW_API lw_status lw_softmax_forward_desc_create(lw_primitive_desc **pd, lw_softmax_kind kind,
                                                int axis, const lw_tensor_desc *src,
                                                const lw_tensor_desc *dst, const lw_attr *attr);

LW_API lw_status lw_softmax_backward_desc_create(lw_primitive_desc **pd, lw_softmax_kind kind,
                                                 int axis, const lw_tensor_desc *dst,
                                                 const lw_tensor_desc *diff_dst,
                                                 const lw_tensor_desc *diff_src,
                                                 const lw_attr *attr);

/* ---- Norms: dst = (src - mean) / sqrt(variance + epsilon) * scale + shift -------------------- */

/* An RMS norm has no mean, which must be NULL, and its variance is the mean of the squares. */
typedef LW_ENUM(lw_norm_kind){LW_LAYER_NORM, LW_RMS_NORM} lw_norm_kind;

/* A row is made of `axis` and all that follow it; -1 is the last alone. scale, shift and their
 * gradients have a row's dims. mean and variance have the dims before `axis`. Further axes of size
 * 1 may lead the former and follow the latter, up to the rank of src.
 *
 * scale and shift may be NULL. So may mean and variance, which save the rows' statistics. */
LW_API lw_status lw_norm_forward_desc_create(lw_primitive_desc **pd, lw_norm_kind kind, int axis,
                                             double epsilon, const lw_tensor_desc *src,
                                             const lw_tensor_desc *scale,
                                             const lw_tensor_desc *shift, const lw_tensor_desc *dst,
                                             const lw_tensor_desc *mean,
                                             const lw_tensor_desc *variance, const lw_attr *attr);

/* mean and variance are those that the forward pass saved; one that is NULL is computed again.
 * scale may be NULL, and so may any of the gradients but one. */
LW_API lw_status lw_norm_backward_desc_create(
    lw_primitive_desc **pd, lw_norm_kind kind, int axis, double epsilon, const lw_tensor_desc *src,
    const lw_tensor_desc *mean, const lw_tensor_desc *variance, const lw_tensor_desc *scale,
    const lw_tensor_desc *diff_dst, const lw_tensor_desc *diff_src,
    const lw_tensor_desc *diff_scale, const lw_tensor_desc *diff_shift, const lw_attr *attr);

/* The same two with statistics that are given, and so do not depend on src. */
LW_API lw_status lw_norm_forward_given_stats_desc_create(
    lw_primitive_desc **pd, lw_norm_kind kind, int axis, double epsilon, const lw_tensor_desc *src,
    const lw_tensor_desc *mean, const lw_tensor_desc *variance, const lw_tensor_desc *scale,
    const lw_tensor_desc *shift, const lw_tensor_desc *dst, const lw_attr *attr);

LW_API lw_status lw_norm_backward_given_stats_desc_create(
    lw_primitive_desc **pd, lw_norm_kind kind, int axis, double epsilon, const lw_tensor_desc *src,
    const lw_tensor_desc *mean, const lw_tensor_desc *variance, const lw_tensor_desc *scale,
    const lw_tensor_desc *diff_dst, const lw_tensor_desc *diff_src,
    const lw_tensor_desc *diff_scale, const lw_tensor_desc *diff_shift, const lw_attr *attr);

/* ---- Concat, split and sum: arrays of `count` descriptors, a slot for each ------------------- */

/* Each part is copied as by a reorder. A negative axis counts back from the end. */
LW_API lw_status lw_concat_desc_create(lw_primitive_desc **pd, int axis, int count,
                                       const lw_tensor_desc *srcs, const lw_tensor_desc *dst,
                                       const lw_attr *attr);

/* The inverse of concat, and so its gradient. */
LW_API lw_status lw_split_desc_create(lw_primitive_desc **pd, int axis, const lw_tensor_desc *src,
                                      int count, const lw_tensor_desc *dsts, const lw_attr *attr);

/* dst = scales[0] * srcs[0] + scales[1] * srcs[1] + ..., all of one shape. NULL scales are all 1.
 */
LW_API lw_status lw_sum_desc_create(lw_primitive_desc **pd, int count, const double *scales,
                                    const lw_tensor_desc *srcs, const lw_tensor_desc *dst,
                                    const lw_attr *attr);

/* ---- Reorder: dst = src, from any type and layout to any other ------------------------------- */

/* Within one type the bits are kept. Otherwise each value is rounded once, to nearest even. */
LW_API lw_status lw_reorder_desc_create(lw_primitive_desc **pd, const lw_tensor_desc *src,
                                        const lw_tensor_desc *dst, const lw_attr *attr);

#ifdef __cplusplus
}
#endif

#undef LW_ENUM

#endif /* LANEWISE_LANEWISE_H */
