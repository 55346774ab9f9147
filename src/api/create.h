#pragma once

#include "api/attributes.h"
#include "api/status.h"
#include "api/verbose.h"

namespace lanewise::api {

/// Refuses what a create call cannot honour, and starts its clock if that is logged.
Clock::time_point begin_creation(lw_primitive_desc **pd, const lw_attr *attr);
lw_primitive_desc *new_desc(primitives::Definition &definition, Clock::time_point start);

/// The body of every create call. `attr` holds what `define` has not taken care of.
template <class Define>
lw_status create(lw_primitive_desc **pd, const lw_attr *attr, Define define) {
    return guarded([&] {
        const Clock::time_point start = begin_creation(pd, attr);
        primitives::Definition definition = define();
        *pd = new_desc(definition, start);
    });
}

} // namespace lanewise::api
