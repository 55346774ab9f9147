#pragma once

#include "accuracy/inputs.hpp"
#include "reference/formats.hpp"

#include <array>
#include <cstring>

namespace benchdnn {

// One block's elements, of any type, as numbers or as bit patterns.
class Block {
public:
    explicit Block(lw_data_type type)
        : type_(type), bytes_(lanewise::reference::format_of(type).bytes),
          values16_(bytes_ == 2 ? all_values16(type).data() : nullptr) {}

    void *data() { return storage_.data(); }

    [[nodiscard]] double get(int i) const {
        return values16_ ? values16_[bits(i)] : lanewise::reference::load(type_, at(i));
    }
    void set(int i, double value) { lanewise::reference::store(type_, at(i), value); }

    [[nodiscard]] uint64_t bits(int i) const {
        return bytes_ == 2   ? read<uint16_t>(i)
               : bytes_ == 4 ? read<uint32_t>(i)
                             : read<uint64_t>(i);
    }
    void set_bits(int i, uint64_t bits) {
        if (bytes_ == 2) return write<uint16_t>(i, bits);
        bytes_ == 4 ? write<uint32_t>(i, bits) : write<uint64_t>(i, bits);
    }

private:
    [[nodiscard]] const std::byte *at(int i) const { return &storage_[i * bytes_]; }
    std::byte *at(int i) { return &storage_[i * bytes_]; }

    template <class Bits>
    [[nodiscard]] Bits read(int i) const {
        Bits bits;
        std::memcpy(&bits, at(i), sizeof bits);
        return bits;
    }
    template <class Bits>
    void write(int i, Bits bits) {
        std::memcpy(at(i), &bits, sizeof bits);
    }

    alignas(64) std::array<std::byte, block_size * sizeof(double)> storage_{};
    lw_data_type type_;
    int bytes_;
    const double *values16_; // Decoding takes ten times as long as a look-up.
};

} // namespace benchdnn
