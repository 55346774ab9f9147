#include "support/settings.h"

#include <algorithm>
#include <cstdlib>
#include <strings.h>

namespace lanewise::test {
namespace {

int64_t number(const char *variable, int64_t if_unset) {
    const char *value = std::getenv(variable);
    return value ? std::stoll(value) : if_unset;
}

} // namespace

int cpu_level() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw")) return __builtin_cpu_supports("avx512bf16") ? 3 : 2;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return 1;
#endif
    return 0;
}

int tested_level() {
    const char *value = std::getenv("LANEWISE_MAX_ISA");
    for (int level = 0; value && level < int(level_names.size()); ++level)
        if (strcasecmp(value, level_names[level]) == 0) return level;
    return cpu_level();
}

std::string impl_name(int level) {
    return level == 0 ? "interpreter" : std::string("jit:") + level_names[level];
}

int64_t scaled(int64_t cases) {
    return std::max<int64_t>(cases * number("LANEWISE_TEST_EFFORT", 100) / 100, 1);
}

uint64_t first_seed() { return number("LANEWISE_TEST_SEED", 0); }

} // namespace lanewise::test
