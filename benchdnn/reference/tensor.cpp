#include "reference/tensor.hpp"

#include <algorithm>
#include <cstring>

namespace lanewise::reference {
namespace {

constexpr std::byte poison{0xff};
constexpr std::ptrdiff_t margin = 512; // The widest unrolled store: eight vectors of 64 bytes.
constexpr int64_t most_tabulated = 1 << 20;

// Sweeps are long, and need no division.
bool is_plain_vector(const lw_tensor_desc &desc) { return desc.rank == 1 && desc.block_count == 0; }

} // namespace

Tensor::Tensor(const lw_tensor_desc &desc, size_t page_offset)
    : desc_(desc), element_bytes_(format_of(desc.type).bytes) {
    const Extent extent = extent_of(desc);
    const size_t byte_count = (extent.end - extent.begin) * element_bytes_;
    storage_.assign(margin + page_size + byte_count + margin, poison);

    std::byte *earliest = storage_.data() + margin;
    const size_t shift = (page_offset - reinterpret_cast<uintptr_t>(earliest)) % page_size;
    bytes_ = {earliest + shift, byte_count};
    origin_ = bytes_.data() - extent.begin * element_bytes_;
    if (!is_plain_vector(desc) && size() <= most_tabulated) offsets_ = element_offsets(desc);
}

uint64_t Tensor::bits(int64_t index) const {
    uint64_t pattern = 0;
    std::memcpy(&pattern, address_of(index), element_bytes_);
    return pattern;
}

void Tensor::set_input(int64_t index, double value) {
    if (type() != LW_BOOL) return set(index, value);
    *address_of(index) = std::byte(value > 0 ? 1 + std::bit_cast<uint64_t>(value) % 255 : 0);
}

double Tensor::at_offset(int64_t offset) const {
    return load(type(), origin_ + offset * element_bytes_);
}

bool Tensor::margins_intact() const {
    const auto intact = [](const std::byte *first) {
        return std::count(first, first + margin, poison) == margin;
    };
    return intact(bytes_.data() - margin) && intact(bytes_.data() + bytes_.size());
}

std::byte *Tensor::address_of(int64_t index) const {
    if (!offsets_.empty()) return origin_ + offsets_[index] * element_bytes_;
    if (is_plain_vector(desc_))
        return origin_ + (desc_.offset + index * desc_.strides[0]) * element_bytes_;
    return origin_ + offset_of(desc_, coordinates_of(desc_, index)) * element_bytes_;
}

lw_data_type compute_type_of(Slots tensors) {
    lw_data_type type = LW_F32;
    for (const Tensor *tensor : tensors)
        if (tensor) type = compute_type({type, tensor->type()});
    return type;
}

} // namespace lanewise::reference
