#include "api/verbose.h"

#include <cstdio>
#include <fmt/format.h>

namespace lanewise::api {
namespace {

/// "map:12x96" is a map over 12 rows of 96 columns. "[3,7]" after it is a bundle, and "<24>" a
/// panel.
std::string describe(const plan::Phase &phase) {
    const KernelSpec::Head &head = phase.kernel.head;
    const StepShape &step = head.step;
    const char *strategy = phase.accumulation                          ? "accumulate"
                           : step.reduces_steps                        ? "reduce_rows"
                           : step.reduces()                            ? "reduce_columns"
                           : head.formula == KernelSpec::Formula::join ? "join"
                           : head.formula == KernelSpec::Formula::copy ? "copy"
                                                                       : "map";
    const std::span bundle(step.bundle.begin(), std::ranges::find(step.bundle, 1));
    return fmt::format("{}:{}x{}{}", strategy, phase.columns / phase.row.extent, phase.row.extent,
                       step.panel > 0   ? fmt::format("<{}>", step.panel)
                       : bundle.empty() ? ""
                                        : fmt::format("[{}]", fmt::join(bundle, ",")));
}

} // namespace

std::string describe(const primitives::Definition &definition,
                     const primitives::Primitive &primitive) {
    const runtime::Executable &executable = primitive.executable();
    std::string text = fmt::format("{} {} {}", definition.operation, definition.direction,
                                   executable.implementation());
    for (const primitives::Argument &slot : definition.slots)
        if (slot.desc) text += fmt::format(" {}={}", *slot.name, to_string(*slot.desc));
    std::vector<std::string> phases;
    for (const plan::Phase &phase : executable.plan().phases) phases.push_back(describe(phase));
    return text + fmt::format(" plan={}", fmt::join(phases, ","));
}

void log(std::string_view event, std::string_view description, Clock::time_point start) {
    const std::chrono::duration<double, std::micro> time = Clock::now() - start;
    // Unlike fmt::print, this cannot fail a call whose outputs are already written.
    std::fputs(fmt::format("lanewise: {} {} {:.3f} us\n", event, description, time.count()).c_str(),
               stderr);
}

} // namespace lanewise::api
