#include "jit/x64/x64.h"

#include "jit/passes/passes.h"
#include "jit/x64/assembler.h"
#include "jit/x64/code_pages.h"

#include <cpuid.h>

namespace lanewise::jit::x64 {
namespace {

class NativeKernel : public Kernel {
public:
    NativeKernel(CodePages pages, size_t entry_offset, Isa isa, double cost)
        : Kernel(reinterpret_cast<Entry>(pages.get() + entry_offset), isa, cost),
          pages_(std::move(pages)) {}

private:
    CodePages pages_;
};

bool has_f16c() {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    __cpuid(1, eax, ebx, ecx, edx);
    return (ecx & bit_F16C) != 0;
}

} // namespace

// The compiler's runtime has asked the CPU and the operating system already. Xbyak would ask again,
// dozens of times, and under a hypervisor each CPUID is a trap. Clang has no name for F16C here.
Isa detect_isa() {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !has_f16c())
        return Isa::none;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return Isa::avx2;
    return __builtin_cpu_supports("avx512bf16") ? Isa::avx512_bf16 : Isa::avx512;
}

std::unique_ptr<Kernel> generate(Program program, const Target &target) {
    const std::vector<Cursor> cursors = assign_cursors(program);
    program = overlap_rows(std::move(program));
    MachineCode code = allocate(program, target);
    const size_t size = Assembler::size_bound(program, code);
    const auto buffer = std::make_unique_for_overwrite<uint8_t[]>(size);
    const Assembler assembler({buffer.get(), size}, program, cursors, code, target);
    CodePages pages = make_executable(assembler.bytes());
    if (!pages) return nullptr;
    return std::make_unique<NativeKernel>(std::move(pages), assembler.entry_offset(), target.isa,
                                          double(code.step_cost) / program.step() /
                                              (program.overlaps_rows ? 2 : 1));
}

} // namespace lanewise::jit::x64
