// Each family's parameters and slots as arguments of the C API.
#include "reference/concat.hpp"
#include "reference/norm.hpp"
#include "reference/reduction.hpp"
#include "reference/scaled_sum.hpp"
#include "reference/select.hpp"
#include "reference/softmax.hpp"

#include <memory>

namespace lanewise::reference {
namespace {

std::vector<lw_tensor_desc> as_array(Descs descs) {
    std::vector<lw_tensor_desc> array;
    array.reserve(descs.size());
    for (const lw_tensor_desc *desc : descs) array.push_back(*desc);
    return array;
}

} // namespace

lw_status Select::create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const {
    const auto call = backward ? lw_select_backward_desc_create : lw_select_forward_desc_create;
    return call(pd, t[0], t[1], t[2], t[3], attr);
}

lw_status Reduction::create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const {
    return lw_reduction_desc_create(pd, op, p, eps, t[0], t[1], attr);
}

lw_status Softmax::create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const {
    std::unique_ptr<lw_attr, void (*)(lw_attr *)> own(nullptr, lw_attr_destroy);
    if (zero_masked_rows) {
        lw_attr *masking = nullptr;
        if (const lw_status status = lw_attr_create(&masking)) return status;
        own.reset(masking);
        if (const lw_status status = lw_attr_set_zero_masked_rows(masking, 1)) return status;
        attr = masking;
    }
    return backward ? lw_softmax_backward_desc_create(pd, kind, axis, t[0], t[1], t[2], attr)
                    : lw_softmax_forward_desc_create(pd, kind, axis, t[0], t[1], attr);
}

lw_status Norm::create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const {
    if (backward) {
        const auto call =
            given_stats ? lw_norm_backward_given_stats_desc_create : lw_norm_backward_desc_create;
        return call(pd, kind, axis, epsilon, t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7], attr);
    }
    const auto call =
        given_stats ? lw_norm_forward_given_stats_desc_create : lw_norm_forward_desc_create;
    return call(pd, kind, axis, epsilon, t[0], t[1], t[2], t[3], t[4], t[5], attr);
}

lw_status Concat::create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const {
    const int count = static_cast<int>(t.size()) - 1;
    return backward
               ? lw_split_desc_create(pd, axis, t[0], count, as_array(t.last(count)).data(), attr)
               : lw_concat_desc_create(pd, axis, count, as_array(t.first(count)).data(), t.back(),
                                       attr);
}

lw_status ScaledSum::create(lw_primitive_desc **pd, Descs t, const lw_attr *attr) const {
    const int count = static_cast<int>(t.size()) - 1;
    return lw_sum_desc_create(pd, count, scales.empty() ? nullptr : scales.data(),
                              as_array(t.first(count)).data(), t.back(), attr);
}

} // namespace lanewise::reference
