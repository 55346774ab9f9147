#include "perf/roof.hpp"

#include "libraries/primitive.hpp"
#include "perf/roof_loops.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

namespace benchdnn {
namespace {

constexpr size_t fewest_bytes = 4096;

// Starts again when it reaches its end, as weights shared by a batch do.
struct Stream {
    std::byte *begin;
    size_t period;
};

// Streams of one length, so a tensor with twice the bytes of another is two of them.
struct Traffic {
    std::vector<Stream> streams; // The reads, then the writes.
    size_t reads = 0;
    size_t length = SIZE_MAX;
};

// The bytes that a pass over the data moves for this tensor: all of it, and once per image if the
// batch shares it. Smaller operands stay in registers or in the first-level cache.
size_t moved_bytes(const TensorSpec &tensor, const Dims &data) {
    const lw_tensor_desc desc = tensor.desc();
    const size_t bytes = lw_tensor_desc_size(&desc);
    if (bytes < fewest_bytes || !std::equal(data.begin() + 1, data.end(), tensor.dims.begin() + 1))
        return 0;
    return tensor.dims == data ? bytes : bytes * data[0];
}

Traffic traffic_of(const Problem &problem, Workspace &workspace) {
    Traffic traffic;
    std::vector<size_t> moved;
    for (const TensorSpec &tensor : problem.tensors) {
        moved.push_back(moved_bytes(tensor, problem.full_dims()));
        if (moved.back() > 0) traffic.length = std::min(traffic.length, moved.back());
    }
    for (size_t i = 0; i < moved.size(); ++i) {
        if (moved[i] == 0) continue;
        void *begin = workspace.pointers()[i];
        size_t bytes = workspace.tensors()[i].bytes().size();
        std::align(cache_line, chunk_bytes, begin, bytes);
        const size_t count = (moved[i] + traffic.length / 2) / traffic.length;
        const size_t period = bytes / count / chunk_bytes * chunk_bytes;
        for (size_t part = 0; part < count; ++part)
            traffic.streams.push_back({static_cast<std::byte *>(begin) + part * period, period});
        if (i < static_cast<size_t>(problem.input_count)) traffic.reads = traffic.streams.size();
    }
    return traffic;
}

void move_part(RoofLoop loop, const Traffic &traffic, int part, int parts) {
    const size_t chunks = traffic.length / chunk_bytes;
    const size_t end = chunks * (part + 1) / parts * chunk_bytes;
    for (size_t done = chunks * part / parts * chunk_bytes; done < end;) {
        std::array<std::byte *, max_reads + max_writes> pointers{};
        size_t bytes = end - done;
        for (size_t i = 0; i < traffic.streams.size(); ++i) {
            const auto [begin, period] = traffic.streams[i];
            const size_t offset = done < period ? done : done % period;
            pointers[i] = begin + offset;
            bytes = std::min(bytes, period - offset);
        }
        loop(pointers.data(), bytes);
        done += bytes;
    }
}

double time_loop(RoofLoop loop, const Traffic &traffic, int threads, int64_t calls) {
    const auto move = [&](int part) { move_part(loop, traffic, part, threads); };
    const Stopwatch stopwatch;
    for (int64_t call = 0; call < calls; ++call)
        threads == 1 ? move(0) : tbb::parallel_for(0, threads, move, tbb::static_partitioner{});
    return stopwatch.seconds();
}

} // namespace

std::vector<TimedCalls> roof_contenders(const Problem &problem, Workspace &workspace,
                                        std::string_view lanewise_impl, int threads) {
    const Traffic traffic = traffic_of(problem, workspace);
    const size_t writes = traffic.streams.size() - traffic.reads;
    std::vector<TimedCalls> contenders;
    for (const RoofLoop loop : roof_loops(lanewise_impl, traffic.reads, writes))
        contenders.emplace_back(
            [=](int64_t calls) { return time_loop(loop, traffic, threads, calls); });
    return contenders;
}

} // namespace benchdnn
