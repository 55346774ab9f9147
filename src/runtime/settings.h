#pragma once

#include "jit/ir/target.h"

#include <string_view>

namespace lanewise::runtime {

struct Settings {
    jit::Isa isa = jit::Isa::none; ///< The host's, capped by LANEWISE_MAX_ISA.
    int max_threads = 0;           ///< LANEWISE_NUM_THREADS; 0 if there is no cap.
    bool verbose = false;          ///< LANEWISE_VERBOSE
};

/// Reads the environment on the first call. While it holds a value that is not understood, every
/// call throws an error that lists the valid ones.
const Settings &settings();

} // namespace lanewise::runtime
