#pragma once

#include <lanewise/lanewise.h>

namespace lanewise::api {

/// Turns the exception in flight into a status, and keeps its message for lw_last_error.
lw_status report_exception() noexcept;

/// Runs the body of a C function, which no exception may leave.
template <class Body>
lw_status guarded(Body body) noexcept {
    try {
        body();
        return LW_SUCCESS;
    } catch (...) {
        return report_exception();
    }
}

} // namespace lanewise::api
