#include "reference/formulas/table.hpp"

namespace lanewise::reference {

template const Function<double> &function_named(std::string_view);
template const Function<long double> &function_named(std::string_view);

WideFormulas in_long_double(std::string_view name) { return formulas_in<long double>(name); }

} // namespace lanewise::reference
