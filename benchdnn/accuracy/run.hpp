#pragma once

#include <bit>
#include <cstdint>

namespace benchdnn {

// Few enough for a sweep's arrays to stay in the first-level cache.
constexpr int block_size = 2048;

// Equally spaced f32 bit patterns, that fill a power of two of blocks.
struct Run {
    uint32_t first;
    uint32_t stride;
    int count;

    [[nodiscard]] uint32_t bits(int position) const { return first + position * stride; }
    [[nodiscard]] float operator[](int position) const {
        return std::bit_cast<float>(bits(position));
    }
    [[nodiscard]] Run part(int begin, int length) const { return {bits(begin), stride, length}; }
};

} // namespace benchdnn
