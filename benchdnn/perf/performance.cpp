#include "perf/performance.hpp"

#include "libraries/lanewise.hpp"
#include "libraries/onednn.hpp"
#include "perf/first_creation.hpp"
#include "perf/roof.hpp"
#include "run/values.hpp"

#include <algorithm>

namespace benchdnn {
namespace {

Workspace filled_workspace(const Problem &problem, const RunOptions &run) {
    Workspace workspace(problem, run.misalign);
    // oneDNN requires padding of zeros.
    for (Tensor &tensor : workspace.tensors()) std::ranges::fill(tensor.bytes(), std::byte{});
    Values values;
    workspace.fill_inputs([&](lw_data_type) {
        return run.values == Distribution::uniform ? values.uniform() : values.normal();
    });
    return workspace;
}

// Fed their own output, calls would drift to infinities or subnormals. So in place, each is timed
// alone on renewed input.
TimedCalls on_fresh_input(Workspace &workspace, TimedCalls run) {
    if (!workspace.in_place()) return run;
    return one_by_one([&workspace, run = std::move(run)] {
        workspace.renew_overwritten_input();
        return run(1);
    });
}

TimedCalls execution(const std::shared_ptr<Primitive> &primitive, Workspace &workspace) {
    return on_fresh_input(workspace, [primitive, &workspace](int64_t calls) {
        return primitive->execute(workspace.pointers(), calls);
    });
}

TimedCalls creation_for_new_shapes(CreatePrimitive create, const Problem &problem, int threads) {
    return one_by_one([=, batch = problem.largest().dims[0]]() mutable {
        return create(problem.with_batch(++batch), threads)->creation_seconds;
    });
}

std::unique_ptr<Primitive> create_if_supported(CreatePrimitive create, const Problem &problem,
                                               int threads) try {
    return create ? create(problem, threads) : nullptr;
} catch (const Skip &) {
    return nullptr;
}

} // namespace

std::vector<Measurement> measure_performance(const Case &test) {
    const Problem &problem = *test.problem;
    const RunOptions &run = test.run;
    const std::string impl = create_lanewise(problem, 1)->impl;
    const CreatePrimitive create_peer = run.peer ? prepare_onednn(impl) : nullptr;
    std::optional<Workspace> workspace;
    if (run.measure == Measure::execute) workspace = filled_workspace(problem, run);

    Sampler sampler;
    std::vector<Measurement> measurements(run.threads.size());
    for (size_t i = 0; i < measurements.size(); ++i) {
        Measurement &measured = measurements[i];
        const int threads = measured.threads = run.threads[i];
        measured.impl = impl;
        const auto calls_of = [&](CreatePrimitive create) {
            if (run.measure == Measure::first) return first_creation(test, create == create_peer);
            if (run.measure == Measure::create)
                return creation_for_new_shapes(create, problem, threads);
            return execution(create(problem, threads), *workspace);
        };

        sampler.add(measured.lanewise, calls_of(create_lanewise), threads);
        if (const auto peer = create_if_supported(create_peer, problem, threads)) {
            measured.peer_is_reference = peer->is_reference;
            sampler.add(measured.peer, calls_of(create_peer), threads);
        }
        if (workspace)
            for (TimedCalls &roof : roof_contenders(problem, *workspace, impl, threads))
                sampler.add(measured.roof, on_fresh_input(*workspace, std::move(roof)), threads);
    }
    sampler.run(run.max_seconds);
    return measurements;
}

} // namespace benchdnn
