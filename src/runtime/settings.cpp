#include "runtime/settings.h"

#include "core/error.h"
#include "jit/kernel.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fmt/ranges.h>
#include <strings.h>

namespace lanewise::runtime {
namespace {

/// An empty variable counts as unset.
const char *variable(const char *name) {
    const char *value = std::getenv(name);
    return value && *value ? value : nullptr;
}

/// The index of the variable's value among `choices`, in any letter case.
size_t choice(const char *name, std::initializer_list<const char *> choices, size_t if_unset) {
    const char *value = variable(name);
    if (!value) return if_unset;
    const auto *match = std::ranges::find_if(
        choices, [&](const char *valid) { return strcasecmp(value, valid) == 0; });
    if (match == choices.end())
        invalid("{} is \"{}\"; the valid values are {}", name, value, fmt::join(choices, ", "));
    return match - choices.begin();
}

int positive_number(const char *name) {
    const char *value = variable(name);
    if (!value) return 0;
    const std::string_view text = value;
    int number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc{} || end != text.end() || number < 1)
        invalid("{} is \"{}\"; the valid values are 1, 2, 3, ...", name, text);
    return number;
}

Settings read_environment() {
    const auto cap = jit::Isa(choice("LANEWISE_MAX_ISA", {"none", "avx2", "avx512", "avx512_bf16"},
                                     size_t(jit::Isa::avx512_bf16)));
    return {std::min(cap, jit::host_isa()), positive_number("LANEWISE_NUM_THREADS"),
            choice("LANEWISE_VERBOSE", {"0", "1"}, 0) == 1};
}

} // namespace

const Settings &settings() {
    static const Settings read_once = read_environment();
    return read_once;
}

} // namespace lanewise::runtime
