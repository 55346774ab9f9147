#include "perf/roof.hpp"

#include "libraries/primitive.hpp"
#include "perf/roof_loops.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <utility>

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

// Memory that a pass moves `moved` bytes of, by going over it as often as that takes.
struct Region {
    std::span<std::byte> memory;
    size_t moved;
    bool is_read;
};

// The reads must come first. Small regions stay in registers or in the first-level cache.
Traffic traffic_of(std::vector<Region> regions) {
    std::erase_if(regions,
                  [](const Region &region) { return region.memory.size() < fewest_bytes; });
    Traffic traffic;
    for (const Region &region : regions) traffic.length = std::min(traffic.length, region.moved);
    for (const auto &[memory, moved, is_read] : regions) {
        void *begin = memory.data();
        size_t bytes = memory.size();
        std::align(cache_line, chunk_bytes, begin, bytes);
        const size_t count = (moved + traffic.length / 2) / traffic.length;
        const size_t period = bytes / count / chunk_bytes * chunk_bytes;
        for (size_t part = 0; part < count; ++part)
            traffic.streams.push_back({static_cast<std::byte *>(begin) + part * period, period});
        if (is_read) traffic.reads = traffic.streams.size();
    }
    return traffic;
}

Region region_of(const Problem &problem, Workspace &workspace, size_t tensor) {
    const size_t bytes = workspace.tensors()[tensor].bytes().size();
    return {{static_cast<std::byte *>(workspace.pointers()[tensor]), bytes},
            bytes,
            std::cmp_less(tensor, problem.input_count)};
}

Traffic one_pass(const Problem &problem, Workspace &workspace) {
    const Dims &full = problem.largest().dims;
    std::vector<Region> regions;
    for (size_t i = 0; i < problem.tensors.size(); ++i) {
        const Dims &dims = problem.tensors[i].dims;
        const bool is_shared = problem.movement == Movement::broadcast &&
                               std::equal(full.begin() + 1, full.end(), dims.begin() + 1);
        if (dims != full && !is_shared) continue;
        regions.push_back(region_of(problem, workspace, i));
        if (dims != full) regions.back().moved *= full[0];
    }
    return traffic_of(regions);
}

std::vector<Traffic> pass_for_each_part(const Problem &problem, Workspace &workspace) {
    const size_t whole = problem.operation->backward() ? 0 : problem.tensors.size() - 1;
    const size_t element_bytes = lw_data_type_size(problem.tensors[whole].type);
    Region rest = region_of(problem, workspace, whole);
    std::vector<Traffic> passes;
    for (size_t i = 0; i < problem.tensors.size(); ++i) {
        if (i == whole) continue;
        const size_t bytes = problem.tensors[i].element_count() * element_bytes;
        const Region share{rest.memory.first(bytes), bytes, rest.is_read};
        const Region part = region_of(problem, workspace, i);
        rest.memory = rest.memory.subspan(bytes);
        passes.push_back(part.is_read ? traffic_of({part, share}) : traffic_of({share, part}));
    }
    return passes;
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

struct Pass {
    RoofLoop loop;
    Traffic traffic;
};

double time_passes(const std::vector<Pass> &passes, int threads, int64_t calls) {
    const auto move = [&](int part) {
        for (const auto &[loop, traffic] : passes) move_part(loop, traffic, part, threads);
    };
    const Stopwatch stopwatch;
    for (int64_t call = 0; call < calls; ++call)
        threads == 1 ? move(0) : tbb::parallel_for(0, threads, move, tbb::static_partitioner{});
    return stopwatch.seconds();
}

} // namespace

std::vector<TimedCalls> roof_contenders(const Problem &problem, Workspace &workspace,
                                        std::string_view lanewise_impl, int threads) {
    std::vector<std::vector<Pass>> by_kind_of_store;
    for (const Traffic &traffic : problem.movement == Movement::parts
                                      ? pass_for_each_part(problem, workspace)
                                      : std::vector{one_pass(problem, workspace)}) {
        if (traffic.streams.empty()) continue;
        const std::vector<RoofLoop> loops =
            roof_loops(lanewise_impl, traffic.reads, traffic.streams.size() - traffic.reads);
        if (loops.empty()) return {};
        by_kind_of_store.resize(loops.size());
        for (size_t kind = 0; kind < loops.size(); ++kind)
            by_kind_of_store[kind].push_back({loops[kind], traffic});
    }
    std::vector<TimedCalls> contenders;
    contenders.reserve(by_kind_of_store.size());
    for (const std::vector<Pass> &passes : by_kind_of_store)
        contenders.emplace_back([=](int64_t calls) { return time_passes(passes, threads, calls); });
    return contenders;
}

} // namespace benchdnn
