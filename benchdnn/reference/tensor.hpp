#pragma once

#include "reference/formats.hpp"
#include "reference/layout.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace lanewise::reference {

// A descriptor with memory of its own. Every byte starts as poison, which is a NaN, or in
// bool neither 0 nor 1, so padding that is read and elements that are never written both show.
class Tensor {
public:
    static constexpr size_t page_size = 4096;

    // The memory starts `page_offset` bytes after a page boundary.
    explicit Tensor(const lw_tensor_desc &desc, size_t page_offset = 0);
    Tensor(Tensor &&) = default;
    Tensor &operator=(Tensor &&) = default;

    [[nodiscard]] const lw_tensor_desc &desc() const { return desc_; }
    [[nodiscard]] lw_data_type type() const { return desc_.type; }
    [[nodiscard]] int64_t size() const { return element_count(desc_); }

    // The pointer to give to the library.
    [[nodiscard]] void *data() { return origin_; }
    [[nodiscard]] const void *data() const { return origin_; }
    // The memory of all elements, with the padding and gaps between them.
    [[nodiscard]] std::span<std::byte> bytes() { return bytes_; }

    // An index counts elements in row-major order. Values are rounded to the tensor's type.
    [[nodiscard]] double get(int64_t index) const { return load(type(), address_of(index)); }
    [[nodiscard]] uint64_t bits(int64_t index) const;
    void set(int64_t index, double value) { store(type(), address_of(index), value); }

    // The same, but a bool holds only for a positive value, and then as any byte but 0.
    void set_input(int64_t index, double value);

    template <class ValueAtIndex>
    void fill(ValueAtIndex value_at) {
        for (int64_t index = 0, count = size(); index < count; ++index) set(index, value_at(index));
    }

    [[nodiscard]] double at_offset(int64_t offset) const;
    // Whether the bytes just before and after the tensor still hold poison.
    [[nodiscard]] bool margins_intact() const;

private:
    [[nodiscard]] std::byte *address_of(int64_t index) const;

    lw_tensor_desc desc_;
    int element_bytes_;
    std::vector<std::byte> storage_;
    std::span<std::byte> bytes_;
    std::byte *origin_;
    std::vector<int64_t> offsets_; // By index, unless they are too many or need no table.
};

// A primitive's inputs and then its outputs. One that was left out is null.
using Slots = std::span<const Tensor *const>;

// As compute_type.
lw_data_type compute_type_of(Slots tensors);
inline lw_data_type compute_type_of(std::initializer_list<const Tensor *> tensors) {
    return compute_type_of(Slots(tensors.begin(), tensors.size()));
}

} // namespace lanewise::reference
