#include "api/status.h"
#include "core/error.h"
#include "core/layout_tag.h"

#include <algorithm>

using namespace lanewise;

namespace {

template <class T>
void copy_array(const int64_t *from, int count, T *to, std::string_view name) {
    if (count > 0) std::copy_n(&required(from, name), count, to);
}

/// Builds a descriptor aside, so that a refusal leaves the caller's as it was.
template <class SetLayout>
lw_status init(lw_tensor_desc *out, lw_data_type type, int rank, const int64_t *dims,
               SetLayout set_layout) {
    return api::guarded([&] {
        TensorDesc &result = required(out, "desc");
        validate_rank(rank, "desc");
        TensorDesc desc{};
        desc.type = type;
        desc.rank = rank;
        copy_array(dims, rank, desc.dims, "dims");
        set_layout(desc);
        validate(desc, "desc");
        result = desc;
    });
}

} // namespace

const char *lw_data_type_name(lw_data_type type) {
    return is_valid(type) ? name_of(type) : nullptr;
}

size_t lw_data_type_size(lw_data_type type) { return is_valid(type) ? size_of(type) : 0; }

lw_status lw_tensor_desc_init(lw_tensor_desc *desc, lw_data_type type, int rank,
                              const int64_t *dims, const char *tag) {
    return init(desc, type, rank, dims, [&](TensorDesc &fresh) {
        tag ? apply_tag(fresh, tag) : set_row_major_strides(fresh);
    });
}

lw_status lw_tensor_desc_init_strided(lw_tensor_desc *desc, lw_data_type type, int rank,
                                      const int64_t *dims, const int64_t *strides) {
    return lw_tensor_desc_init_blocked(desc, type, rank, dims, strides, 0, nullptr, nullptr);
}

lw_status lw_tensor_desc_init_blocked(lw_tensor_desc *desc, lw_data_type type, int rank,
                                      const int64_t *dims, const int64_t *strides, int block_count,
                                      const int64_t *block_sizes, const int64_t *block_axes) {
    return init(desc, type, rank, dims, [&](TensorDesc &fresh) {
        copy_array(strides, rank, fresh.strides, "strides");
        fresh.block_count = block_count;
        if (block_count > max_rank) return; // The check of the whole descriptor says why.
        copy_array(block_sizes, block_count, fresh.block_sizes, "block_sizes");
        copy_array(block_axes, block_count, fresh.block_axes, "block_axes");
        for (int k = 0; k < block_count; ++k)
            if (fresh.block_axes[k] != block_axes[k])
                invalid("block_axes[{}] is {}, but the rank is {}", k, block_axes[k], rank);
    });
}

size_t lw_tensor_desc_size(const lw_tensor_desc *desc) {
    Footprint footprint;
    api::guarded([&] { footprint = validate(required(desc, "desc"), "desc"); });
    return std::max<int64_t>(footprint.end, 0) - std::min<int64_t>(footprint.begin, 0);
}
