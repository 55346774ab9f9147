#include "core/views.h"

#include "api/status.h"
#include "core/error.h"

using namespace lanewise;

namespace {

/// A caller's array with an entry for each axis, which at rank 0 may be NULL.
template <class T>
std::span<const T> per_axis(const T *entries, int rank, std::string_view name) {
    validate_rank(rank, "view");
    return {rank > 0 ? &required(entries, name) : entries, size_t(rank)};
}

/// Builds the view aside, since `out` may be `desc`, and a refusal must leave it as it was.
template <class MakeView>
lw_status derive(lw_tensor_desc *out, const lw_tensor_desc *desc, MakeView make_view) {
    return api::guarded([&] {
        TensorDesc &result = required(out, "view");
        validate(required(desc, "desc"), "desc");
        const TensorDesc view = make_view();
        validate(view, "view");
        result = view;
    });
}

} // namespace

lw_status lw_tensor_desc_expand_dims(lw_tensor_desc *view, const lw_tensor_desc *desc, int axis,
                                     int count) {
    return derive(view, desc, [&] { return views::expand_dims(*desc, axis, count); });
}

lw_status lw_tensor_desc_squeeze(lw_tensor_desc *view, const lw_tensor_desc *desc, int axis,
                                 int count) {
    return derive(view, desc, [&] { return views::squeeze(*desc, axis, count); });
}

lw_status lw_tensor_desc_reshape(lw_tensor_desc *view, const lw_tensor_desc *desc, int rank,
                                 const int64_t *dims) {
    return derive(view, desc, [&] { return views::reshape(*desc, per_axis(dims, rank, "dims")); });
}

lw_status lw_tensor_desc_permute(lw_tensor_desc *view, const lw_tensor_desc *desc,
                                 const int *order) {
    return derive(view, desc,
                  [&] { return views::permute(*desc, per_axis(order, desc->rank, "order")); });
}

lw_status lw_tensor_desc_slice(lw_tensor_desc *view, const lw_tensor_desc *desc, int axis,
                               int64_t start, int64_t count, int64_t step) {
    return derive(view, desc, [&] { return views::slice(*desc, axis, start, count, step); });
}

lw_status lw_tensor_desc_broadcast(lw_tensor_desc *view, const lw_tensor_desc *desc, int rank,
                                   const int64_t *dims) {
    return derive(view, desc,
                  [&] { return views::broadcast(*desc, per_axis(dims, rank, "dims")); });
}
