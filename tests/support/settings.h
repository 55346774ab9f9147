// What this run tests, and how hard. None of it comes from the library.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace lanewise::test {

/// A level is an index into this list.
inline constexpr std::array level_names{"none", "avx2", "avx512", "avx512_bf16"};

int cpu_level();
/// The one that LANEWISE_MAX_ISA names, or else the CPU's.
int tested_level();
/// What lw_primitive_desc_impl says at a level.
std::string impl_name(int level);

/// A number of cases, scaled by LANEWISE_TEST_EFFORT: a percentage, 100 by default.
int64_t scaled(int64_t cases);
/// LANEWISE_TEST_SEED, or 0.
uint64_t first_seed();

} // namespace lanewise::test
