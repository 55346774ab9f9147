#include "run/correctness.hpp"

#include "libraries/lanewise.hpp"
#include "run/values.hpp"
#include "run/workspace.hpp"

namespace benchdnn {

Findings check_correctness(const Problem &problem, const RunOptions &run) {
    Findings findings;
    for (const int threads : run.threads) {
        const std::unique_ptr<Primitive> primitive = create_lanewise(problem, threads);
        // Two passes, because among extreme values nearly every sum is NaN, which proves little.
        for (const bool extreme : {false, true}) {
            Workspace workspace(problem, run.misalign);
            Values values;
            if (extreme)
                workspace.fill_inputs([&](lw_data_type type) { return values.extreme(type); },
                                      Workspace::Domain::everything);
            else
                workspace.fill_inputs([&](lw_data_type) { return values.ordinary(); });
            primitive->execute(workspace.pointers(), 1);
            findings += problem.operation->check(workspace.tensors());
        }
    }
    return findings;
}

} // namespace benchdnn
