// Plain vector loops that read some streams and write others.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace benchdnn {

// Streams start at a cache line, and move in whole chunks.
constexpr size_t cache_line = 64;
constexpr size_t chunk_bytes = 128;

// Each count of streams up to these has its own loops. There is at least one read.
constexpr size_t max_reads = 5;
constexpr size_t max_writes = 4;

// Moves `bytes` of each stream. The reads come first.
using RoofLoop = void (*)(std::byte *const *streams, size_t bytes);

// With ordinary stores and, where there are any, with non-temporal ones. None for other counts.
std::vector<RoofLoop> roof_loops(std::string_view lanewise_impl, size_t reads, size_t writes);

} // namespace benchdnn
