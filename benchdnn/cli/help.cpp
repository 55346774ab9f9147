#include "cli/help.hpp"

#include "cli/run_options.hpp"
#include "drivers/driver.hpp"

#include <fmt/core.h>

namespace benchdnn {
namespace {

constexpr std::string_view introduction =
    R"(Checks and times Lanewise's primitives, with oneDNN's benchdnn syntax.

usage: benchdnn --DRIVER [OPTION | PROBLEM]...

An option holds for the problems after it. Defaults are shown.

  --batch=FILE              read more arguments from a file
  --match=REGEX             keep only the cases whose repro line matches
  --reset                   restore the driver's defaults, and clear --match
)";

template <class Options>
std::string describe(const Options &options) {
    std::string text;
    for (const auto &option : options)
        text += fmt::format("  {:26}{}\n", fmt::format("--{}={}", option.name, option.defaults),
                            option.help);
    return text;
}

} // namespace

std::string help_text() {
    std::string text = std::string(introduction) + describe(run_options());
    text += "\nA driver's options take comma lists, and every combination is a case.\n";
    for (const Driver &driver : drivers())
        text += fmt::format("\nbenchdnn --{} {}\n{}", driver.name, driver.example,
                            describe(driver.options));
    return text;
}

} // namespace benchdnn
