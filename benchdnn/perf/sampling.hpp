// Times several contenders in turns, so that a noisy machine treats them all alike.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace benchdnn {

// Seconds per call.
struct Timing {
    double min;
    double median;
    double mean;
};

// Makes some calls, and returns the seconds that they took.
using TimedCalls = std::function<double(int64_t calls)>;

// For calls with untimed work between them. `call` returns the seconds that count.
TimedCalls one_by_one(std::function<double()> call);

class Sampler {
public:
    // The timing goes to `result`. Of several contenders for one result, the fastest gets it.
    void add(std::optional<Timing> &result, TimedCalls run, int threads = 1);
    // Takes about `seconds`, but gives everyone at least three turns.
    void run(double seconds);

private:
    struct Contender {
        std::optional<Timing> *result;
        TimedCalls run;
        int threads;
        int64_t calls_per_sample = 1;
        std::vector<double> samples = {};

        void take_turn();
    };
    std::vector<Contender> contenders_;
};

} // namespace benchdnn
