#include "accuracy/accuracy.hpp"

#include "accuracy/inputs.hpp"
#include "accuracy/landmarks.hpp"
#include "accuracy/listed.hpp"
#include "accuracy/sweep.hpp"
#include "drivers/eltwise.hpp"
#include "libraries/lanewise.hpp"

#include <tbb/task_arena.h>

#include <algorithm>

namespace benchdnn {
namespace {

constexpr uint32_t sample_stride = 61; // Odd, so that the low bits vary.

// The same operation on one dense block, out of place.
Problem block_problem(const Problem &problem) {
    Problem block = problem;
    block.overwritten_input.reset();
    for (TensorSpec &tensor : block.tensors) {
        if (tensor.type != problem.tensors[0].type) throw Skip("--mode=A takes one type at a time");
        tensor = {.dims = {block_size}, .type = tensor.type, .tag = "a"};
    }
    return block;
}

Tally examine(const Subject &subject, const EltwiseOperation::Parameters &parameters, bool all) {
    const lw_data_type type = subject.type();
    if (type == LW_BF16 || type == LW_F16) return judge_listed(subject, all_values16(type));

    const std::vector<double> points = landmarks(subject, parameters.alpha, parameters.beta);
    Tally tally;
    if (type == LW_F32) {
        tally += judge_listed(subject, neighbourhoods(points, type, 0));
        if (all) tally.inputs = 0; // The sweep counts them.
        return tally += sweep(subject, f32_runs(all ? 1 : sample_stride));
    }
    for (int seed = 0; seed < (all ? 10 : 1); ++seed) {
        tally += judge_listed(subject, neighbourhoods(points, type, seed));
        tally += judge_listed(subject, f64_samples(seed));
    }
    return tally;
}

} // namespace

Accuracy measure_accuracy(const Problem &problem, const RunOptions &run) {
    const auto *operation = dynamic_cast<const EltwiseOperation *>(problem.operation.get());
    if (!operation) throw Skip("--mode=A is for --eltwise");
    const std::unique_ptr<Primitive> primitive = create_lanewise(block_problem(problem), 1);
    const Kernel kernel = [&](void *x, void *dy, void *results) {
        const std::array tensors = {x, operation->backward() ? dy : results, results};
        primitive->execute(std::span(tensors).first(problem.tensors.size()), 1);
    };
    const Subject subject(operation->parameters(), operation->direction(), problem.tensors[0].type,
                          kernel);

    tbb::task_arena arena(std::ranges::max(run.threads));
    const Tally tally =
        arena.execute([&] { return examine(subject, operation->parameters(), run.all_inputs); });
    return {operation->name(), operation->direction(), subject.type(), subject.bound(), tally};
}

} // namespace benchdnn
