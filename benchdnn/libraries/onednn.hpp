#pragma once

#include "libraries/primitive.hpp"

namespace benchdnn {

// Readies oneDNN for a case: caps it to the instruction set that `lanewise_impl` names, and empties
// its cache of the shapes seen so far. Returns null if benchdnn was built without it.
CreatePrimitive prepare_onednn(std::string_view lanewise_impl);

} // namespace benchdnn
