// Lanewise's tensor descriptors in oneDNN's terms.
#pragma once

#include "libraries/primitive.hpp"

#include <oneapi/dnnl/dnnl.h>

namespace benchdnn {

// Throws Skip for what oneDNN does not implement or accept, and std::runtime_error for the rest.
void require(dnnl_status_t status);

using MemoryDesc = Handle<dnnl_memory_desc, dnnl_memory_desc_destroy>;

MemoryDesc to_onednn(const lw_tensor_desc &desc);

} // namespace benchdnn
