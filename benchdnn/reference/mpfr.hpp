// Needs the target lanewise_reference_mpfr.
#pragma once

#include "reference/functions.hpp"

namespace lanewise::reference {

// A WideType of 128 bits, which owes nothing to the C library. Any thread may call its formulas.
WideFormulas in_mpfr(std::string_view name);

} // namespace lanewise::reference
