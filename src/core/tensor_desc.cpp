#include "core/tensor_desc.h"

#include "core/error.h"
#include "core/inplace_vector.h"
#include "core/integers.h"

#include <fmt/ranges.h>
#include <numeric>

namespace lanewise {
namespace {

/// Stops just past the limit, so that one comparison at the end finds any overflow.
int64_t capped_product(int64_t a, int64_t b) {
    int64_t product = 0;
    const bool overflows = __builtin_mul_overflow(a, b, &product);
    return overflows || product > max_elements || product < -max_elements ? max_elements + 1
                                                                          : product;
}

int64_t inner_size(const TensorDesc &desc) {
    return product({desc.block_sizes, size_t(desc.block_count)});
}

int64_t whole_blocks(const TensorDesc &desc, int axis) {
    return desc.block_count == 0 ? desc.dims[axis]
                                 : ceil_div(desc.dims[axis], block_size(desc, axis));
}

void validate_fields(const TensorDesc &desc, std::string_view name) {
    if (!is_valid(desc.type)) invalid("{}: type {} is not an lw_data_type", name, int(desc.type));
    validate_rank(desc.rank, name);
    for (int64_t size : shape(desc))
        if (size < 0 || size > max_elements)
            invalid("{}: dims {} must be from 0 to 2^56", name, shape(desc));
    if (desc.offset < -max_elements || desc.offset > max_elements)
        invalid("{}: offset {} is beyond 2^56", name, desc.offset);
    if (desc.block_count < 0 || desc.block_count > max_rank)
        invalid("{}: block_count {} must be from 0 to {}", name, desc.block_count, max_rank);
    for (int k = 0; k < desc.block_count; ++k) {
        if (desc.block_axes[k] < 0 || desc.block_axes[k] >= desc.rank)
            invalid("{}: block_axes[{}] is {}, but the rank is {}", name, k, desc.block_axes[k],
                    desc.rank);
        if (desc.block_sizes[k] < 1)
            invalid("{}: block_sizes[{}] is {}; it must be positive", name, k, desc.block_sizes[k]);
    }
    if (inner_size(desc) > max_elements) invalid("{}: a block has over 2^56 elements", name);
}

struct Stride {
    int64_t distance;
    int64_t count;
};

/// The axes that move, from the shortest stride to the longest.
InplaceVector<Stride, max_rank> strides_by_distance(const TensorDesc &desc) {
    InplaceVector<Stride, max_rank> strides;
    for (int axis = desc.rank - 1; axis >= 0; --axis)
        if (const int64_t count = whole_blocks(desc, axis); count > 1)
            strides.push_back({std::abs(desc.strides[axis]), count});
    if (!std::ranges::is_sorted(strides, {}, &Stride::distance))
        std::ranges::sort(strides, {}, &Stride::distance);
    return strides;
}

} // namespace

int64_t product(std::span<const int64_t> sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), int64_t{1}, capped_product);
}

int64_t padded_size(const TensorDesc &desc, int axis) {
    return whole_blocks(desc, axis) * block_size(desc, axis);
}

void validate_rank(int rank, std::string_view name) {
    if (rank < 0 || rank > max_rank)
        invalid("{}: rank {} must be from 0 to {}", name, rank, max_rank);
}

Footprint validate(const TensorDesc &desc, std::string_view name) {
    validate_fields(desc, name);
    if (std::ranges::count(shape(desc), 0) > 0) return {};

    const int64_t inner = inner_size(desc);
    int64_t elements = inner, stored = inner, below = 0, above = inner;
    for (int axis = 0; axis < desc.rank; ++axis) {
        const int64_t count = whole_blocks(desc, axis);
        const int64_t reach = capped_product(count - 1, desc.strides[axis]);
        (reach < 0 ? below : above) += reach;
        elements = capped_product(elements, count);
        if (reach != 0) stored = capped_product(stored, count);
    }
    if (elements > max_elements) invalid("{}: dims {} make over 2^56 elements", name, shape(desc));
    if (above - below > max_elements)
        invalid("{}: strides {} reach over 2^56 elements", name,
                std::span(desc.strides, desc.rank));
    const int size = size_of(desc.type);
    return {(desc.offset + below) * size, (desc.offset + above) * size, stored == above - below};
}

void validate_writable(const TensorDesc &desc, std::string_view name) {
    if (std::ranges::count(shape(desc), 0) > 0) return;
    int64_t span = inner_size(desc);
    for (const auto [distance, count] : strides_by_distance(desc)) {
        if (distance < span)
            invalid("{}: with dims {}, strides {} do not nest; each stride of an output "
                    "must clear the axes with smaller ones",
                    name, shape(desc), std::span(desc.strides, desc.rank));
        span += distance * (count - 1);
    }
}

bool same_placement(const TensorDesc &a, const TensorDesc &b) {
    if (size_of(a.type) != size_of(b.type) || !std::ranges::equal(shape(a), shape(b))) return false;
    if (!std::equal(a.block_axes, a.block_axes + a.block_count, b.block_axes,
                    b.block_axes + b.block_count) ||
        !std::equal(a.block_sizes, a.block_sizes + a.block_count, b.block_sizes))
        return false;
    for (int axis = 0; axis < a.rank; ++axis)
        if (a.strides[axis] != b.strides[axis] && whole_blocks(a, axis) > 1) return false;
    return true;
}

void set_dense_strides(TensorDesc &desc, std::span<const int> order) {
    validate_fields(desc, "desc");
    int64_t stride = inner_size(desc);
    for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
        desc.strides[*axis] = stride;
        stride = capped_product(stride, std::max<int64_t>(whole_blocks(desc, *axis), 1));
    }
}

void set_row_major_strides(TensorDesc &desc) {
    constexpr std::array<int, max_rank> order{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    set_dense_strides(desc, std::span(order).first(desc.rank));
}

std::string to_string(const TensorDesc &desc) {
    std::string text = fmt::format("{}[{}]:{}", name_of(desc.type), fmt::join(shape(desc), ","),
                                   fmt::join(std::span(desc.strides, desc.rank), ","));
    for (int k = 0; k < desc.block_count; ++k)
        text += fmt::format(":{}{}", desc.block_sizes[k], char('a' + desc.block_axes[k]));
    return text;
}

} // namespace lanewise
