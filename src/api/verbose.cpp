#include "api/verbose.h"

#include <cstdio>
#include <fmt/format.h>

namespace lanewise::api {
namespace {

/// "map:12x96" is a map over 12 rows of 96 elements.
std::string describe(const plan::Phase &phase) {
    const bool is_copy = phase.kernel.formula == KernelSpec::Formula::copy;
    const char *strategy = phase.accumulation                  ? "sum_across"
                           : phase.kernel.find(Role::sum) >= 0 ? "sum_along"
                           : is_copy                           ? "copy"
                                                               : "map";
    return fmt::format("{}:{}x{}", strategy, phase.elements / phase.row.extent, phase.row.extent);
}

} // namespace

std::string describe(const primitives::Definition &definition,
                     const primitives::Primitive &primitive) {
    const runtime::Executable &executable = primitive.executable();
    std::string text = fmt::format("{} {} {}", definition.operation, definition.direction,
                                   executable.implementation());
    for (const primitives::Argument &slot : definition.slots)
        if (slot.desc) text += fmt::format(" {}={}", slot.name, to_string(*slot.desc));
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
