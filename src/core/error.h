#pragma once

#include <lanewise/lanewise.h>

#include <fmt/format.h>
#include <stdexcept>

namespace lanewise {

/// A refusal, on its way to becoming a status and a message at the C boundary.
class Error : public std::runtime_error {
public:
    Error(lw_status status, const std::string &message) : runtime_error(message), status_(status) {}
    lw_status status() const { return status_; }

private:
    lw_status status_;
};

template <class... Args>
[[noreturn, gnu::cold]] void invalid(fmt::format_string<Args...> format, Args &&...args) {
    throw Error(LW_INVALID_ARGUMENT, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn, gnu::cold]] void unsupported(fmt::format_string<Args...> format, Args &&...args) {
    throw Error(LW_UNSUPPORTED, fmt::format(format, std::forward<Args>(args)...));
}

/// What a caller's pointer points to.
template <class T>
T &required(T *pointer, std::string_view name) {
    if (!pointer) invalid("{} is NULL", name);
    return *pointer;
}

} // namespace lanewise
