#include "perf/roof_loops.hpp"

#include <algorithm>
#include <array>
#include <utility>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace benchdnn {
namespace {

// The counts are constants so that the pointers stay in registers: looping over a list of streams
// is a sixth slower in the second-level cache.
template <class Vector, void (*store)(Vector *, const Vector &), size_t reads, size_t writes>
void move_streams(std::byte *const *streams, size_t bytes) {
    std::array<std::byte *, reads + writes> stream{};
    std::copy_n(streams, stream.size(), stream.begin());
    Vector seen{};
    for (size_t chunk = 0; chunk < bytes; chunk += chunk_bytes) {
#pragma GCC unroll 8
        for (size_t i = 0; i < chunk_bytes / sizeof(Vector); ++i) {
            Vector value{};
#pragma GCC unroll 8
            for (size_t read = 0; read < reads; ++read)
                value |= reinterpret_cast<Vector *>(stream[read] + chunk)[i];
#pragma GCC unroll 8
            for (size_t write = reads; write < reads + writes; ++write)
                store(reinterpret_cast<Vector *>(stream[write] + chunk) + i, value);
            seen |= value;
        }
    }
    // Without a store, nothing else keeps the compiler from dropping the loads.
    if constexpr (writes == 0) [[maybe_unused]]
        const volatile Vector kept = seen;
}

using Vector16 [[gnu::vector_size(16)]] = long long;
using Vector32 [[gnu::vector_size(32)]] = long long;
using Vector64 [[gnu::vector_size(64)]] = long long;

template <class Vector>
void ordinary(Vector *to, const Vector &value) {
    *to = value;
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void non_temporal(Vector32 *to, const Vector32 &value) {
    _mm256_stream_si256(to, value);
}

[[gnu::target("avx512f")]] void non_temporal(Vector64 *to, const Vector64 &value) {
    _mm512_stream_si512(to, value);
}

template <void (*store)(Vector32 *, const Vector32 &), size_t reads, size_t writes>
[[gnu::target("avx2"), gnu::flatten]] void avx2(std::byte *const *streams, size_t bytes) {
    move_streams<Vector32, store, reads, writes>(streams, bytes);
}

template <void (*store)(Vector64 *, const Vector64 &), size_t reads, size_t writes>
[[gnu::target("avx512f"), gnu::flatten]] void avx512(std::byte *const *streams, size_t bytes) {
    move_streams<Vector64, store, reads, writes>(streams, bytes);
}
#endif

template <size_t reads, size_t writes>
std::vector<RoofLoop> loops_for([[maybe_unused]] std::string_view impl) {
#ifdef __x86_64__
    if (impl.starts_with("jit:avx512"))
        return {avx512<ordinary, reads, writes>, avx512<non_temporal, reads, writes>};
    if (impl == "jit:avx2")
        return {avx2<ordinary, reads, writes>, avx2<non_temporal, reads, writes>};
#endif
    return {move_streams<Vector16, ordinary, reads, writes>};
}

template <size_t... i>
constexpr auto loops_by_count(std::index_sequence<i...> /*unused*/) {
    return std::array{loops_for<i % max_reads + 1, i / max_reads>...};
}

} // namespace

std::vector<RoofLoop> roof_loops(std::string_view lanewise_impl, size_t reads, size_t writes) {
    if (reads == 0 || reads > max_reads || writes > max_writes) return {};
    constexpr auto table = loops_by_count(std::make_index_sequence<max_reads *(max_writes + 1)>{});
    return table.at(writes * max_reads + reads - 1)(lanewise_impl);
}

} // namespace benchdnn
