// Checks every element and the padding of a reorder's output.
#pragma once

#include "reference/findings.hpp"

namespace lanewise::reference {

Findings check_reorder(const Tensor &src, const Tensor &dst);

} // namespace lanewise::reference
