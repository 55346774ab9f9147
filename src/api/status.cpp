#include "api/status.h"

#include "core/error.h"

#include <array>
#include <cstdio>

namespace lanewise::api {
namespace {

/// Fixed, so that running out of memory can be reported too.
thread_local std::array<char, 1024> last_error{};

lw_status report(lw_status status, const char *message) {
    std::snprintf(last_error.data(), last_error.size(), "%s", message);
    return status;
}

} // namespace

lw_status report_exception() noexcept {
    try {
        throw;
    } catch (const Error &error) {
        return report(error.status(), error.what());
    } catch (const std::bad_alloc &) {
        return report(LW_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception &error) {
        return report(LW_INTERNAL_ERROR, error.what());
    } catch (...) {
        return report(LW_INTERNAL_ERROR, "an unknown exception");
    }
}

} // namespace lanewise::api

const char *lw_last_error() { return lanewise::api::last_error.data(); }
