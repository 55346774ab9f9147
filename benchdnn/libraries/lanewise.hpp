#pragma once

#include "libraries/primitive.hpp"

namespace benchdnn {

// Lanewise refused what benchdnn holds to be a valid problem.
struct InvalidArguments : std::runtime_error {
    using runtime_error::runtime_error;
};

std::unique_ptr<Primitive> create_lanewise(const Problem &problem, int threads);

} // namespace benchdnn
