#include "reference/mpfr.hpp"

#include "reference/formulas/table.hpp"

#include <mpreal.h>

namespace lanewise::reference {

WideFormulas in_mpfr(std::string_view name) {
    return [formulas = formulas_in<mpfr::mpreal>(name)](Direction direction, Point point) {
        mpfr::mpreal::set_default_prec(128); // Each thread has its own.
        return formulas(direction, point);
    };
}

} // namespace lanewise::reference
