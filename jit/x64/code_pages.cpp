#include "jit/x64/code_pages.h"

#include <cerrno>
#include <cstring>
#include <new>
#include <sys/mman.h>

namespace lanewise::jit::x64 {

void Unmap::operator()(std::byte *pages) const { munmap(pages, size); }

CodePages make_executable(std::span<const uint8_t> code) {
    void *mapping = mmap(nullptr, code.size(), PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (mapping == MAP_FAILED) throw std::bad_alloc();
    CodePages pages(static_cast<std::byte *>(mapping), {code.size()});
    std::memcpy(mapping, code.data(), code.size());
    if (mprotect(mapping, code.size(), PROT_READ | PROT_EXEC) == 0) return pages;
    if (errno == ENOMEM) throw std::bad_alloc();
    return nullptr;
}

} // namespace lanewise::jit::x64
