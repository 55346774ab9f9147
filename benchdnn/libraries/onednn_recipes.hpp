// How to ask oneDNN for each operation.
#pragma once

#include "libraries/onednn_memory.hpp"

#include <functional>

namespace benchdnn {

struct Recipe {
    std::function<dnnl_status_t(dnnl_primitive_desc_t *, dnnl_engine_t,
                                const std::vector<MemoryDesc> &)>
        describe;
    std::vector<int> roles; // Each tensor's argument number.
    std::string_view reference_name =
        "ref"; // In the name of an implementation that is reference code.
    std::vector<lw_tensor_desc> tensors = {}; // In the shapes that oneDNN takes.
};

// Throws Skip if oneDNN has no such operation.
Recipe recipe_for(const Problem &problem);

} // namespace benchdnn
