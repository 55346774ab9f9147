#include "perf/sampling.hpp"

#include "libraries/primitive.hpp"

#include <algorithm>
#include <numeric>
#include <thread>

namespace benchdnn {
namespace {

constexpr double shortest_sample = 20e-6; // A thousand readings of the clock.
constexpr double turn_seconds = 2e-3;
constexpr double threaded_turn_seconds = 20e-3; // Sleeping workers are slow to join in.
constexpr int fewest_turns = 3;

// Idle workers spin before they sleep, OpenMP's for up to 15 ms. They would take a core from the
// next contender's.
constexpr std::chrono::milliseconds workers_asleep{20};

Timing summarise(std::vector<double> samples) {
    std::ranges::sort(samples);
    return {.min = samples.front(),
            .median = samples[samples.size() / 2],
            .mean =
                std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size())};
}

} // namespace

TimedCalls one_by_one(std::function<double()> call) {
    return [call = std::move(call)](int64_t calls) {
        double seconds = 0;
        for (int64_t made = 0; made < calls; ++made) seconds += call();
        return seconds;
    };
}

void Sampler::add(std::optional<Timing> &result, TimedCalls run, int threads) {
    contenders_.push_back({&result, std::move(run), threads});
}

void Sampler::Contender::take_turn() {
    // These calls also win the caches back from the previous contender.
    while (run(calls_per_sample) < shortest_sample) calls_per_sample *= 2;

    const Stopwatch turn;
    do {
        samples.push_back(run(calls_per_sample) / static_cast<double>(calls_per_sample));
    } while (turn.seconds() < (threads > 1 ? threaded_turn_seconds : turn_seconds));
    if (threads > 1) std::this_thread::sleep_for(workers_asleep);
}

void Sampler::run(double seconds) {
    const Stopwatch stopwatch;
    for (int turn = 0; turn < fewest_turns || stopwatch.seconds() < seconds; ++turn)
        for (Contender &contender : contenders_) contender.take_turn();

    for (Contender &contender : contenders_) {
        const Timing timing = summarise(std::move(contender.samples));
        std::optional<Timing> &result = *contender.result;
        if (!result || timing.min < result->min) result = timing;
    }
}

} // namespace benchdnn
