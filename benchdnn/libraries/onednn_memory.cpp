#include "libraries/onednn_memory.hpp"

#include <oneapi/dnnl/dnnl_debug.h>

#include <algorithm>

namespace benchdnn {
namespace {

dnnl_data_type_t to_onednn(lw_data_type type) {
    switch (type) {
    case LW_F32: return dnnl_f32;
    case LW_F64: return dnnl_f64;
    case LW_BF16: return dnnl_bf16;
    case LW_F16: return dnnl_f16;
    case LW_BOOL: return dnnl_s8; // The type of select's condition.
    }
    return dnnl_data_type_undef;
}

const dnnl_dim_t *query_array(const MemoryDesc &md, dnnl_query_t what) {
    const dnnl_dim_t *array = nullptr;
    require(dnnl_memory_desc_query(md.get(), what, &array));
    return array;
}

bool same_layout(const MemoryDesc &md, const lw_tensor_desc &desc) {
    int blocks = 0;
    require(dnnl_memory_desc_query(md.get(), dnnl_query_inner_nblks_s32, &blocks));
    const auto same = [&](const auto *ours, int count, dnnl_query_t theirs) {
        return std::equal(ours, ours + count, query_array(md, theirs));
    };
    if (blocks != desc.block_count || !same(desc.block_sizes, blocks, dnnl_query_inner_blks) ||
        !same(desc.block_axes, blocks, dnnl_query_inner_idxs))
        return false;
    const dnnl_dim_t *strides = query_array(md, dnnl_query_strides);
    for (int axis = 0; axis < desc.rank; ++axis)
        if (desc.dims[axis] > 1 && strides[axis] != desc.strides[axis]) return false;
    return true;
}

} // namespace

void require(dnnl_status_t status) {
    if (status == dnnl_success) return;
    const std::string message = std::string("oneDNN: ") + dnnl_status2str(status);
    if (status == dnnl_unimplemented || status == dnnl_invalid_arguments) throw Skip(message);
    throw std::runtime_error(message);
}

MemoryDesc to_onednn(const lw_tensor_desc &desc) {
    const dnnl_data_type_t type = to_onednn(desc.type);
    dnnl_memory_desc_t md = nullptr;
    if (desc.block_count == 0) {
        require(
            dnnl_memory_desc_create_with_strides(&md, desc.rank, desc.dims, type, desc.strides));
        return MemoryDesc(md);
    }
    // oneDNN's API takes blocks only as an enumerator, so look for the one that fits.
    for (int tag = dnnl_a; tag < dnnl_format_tag_last; ++tag) {
        const dnnl_status_t status = dnnl_memory_desc_create_with_tag(&md, desc.rank, desc.dims,
                                                                      type, dnnl_format_tag_t(tag));
        if (status != dnnl_success) continue;
        if (MemoryDesc candidate(md); same_layout(candidate, desc)) return candidate;
    }
    throw Skip("oneDNN has no such layout");
}

} // namespace benchdnn
