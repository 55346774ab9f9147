#pragma once

#include "perf/sampling.hpp"
#include "run/workspace.hpp"

namespace benchdnn {

// The ways to move a case's tensors without computing anything; the fastest is the roof. There are
// none for tensors under 4 KiB, where the cost of a call is what counts.
std::vector<TimedCalls> roof_contenders(const Problem &problem, Workspace &workspace,
                                        std::string_view lanewise_impl, int threads);

} // namespace benchdnn
