#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace lanewise::jit::x64 {

struct Unmap {
    size_t size;
    void operator()(std::byte *pages) const;
};

using CodePages = std::unique_ptr<std::byte, Unmap>;

/// A copy of `code` in pages of its own, which are never writable and executable at once.
/// Null if the host refuses to make them executable.
CodePages make_executable(std::span<const uint8_t> code);

} // namespace lanewise::jit::x64
