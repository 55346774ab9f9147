#include "jit/kernel.h"

#include "jit/interpreter/interpreter.h"
#include "jit/passes/passes.h"
#include "jit/x64/x64.h"

namespace lanewise::jit {

#if defined(__x86_64__)
Isa host_isa() { return x64::detect_isa(); }
#else
Isa host_isa() { return Isa::none; }
#endif

std::unique_ptr<Kernel> compile(const Program &program, const Target &target) {
    verify(program);
    Program legal = remove_dead_code(legalise(program, target));
#if defined(__x86_64__)
    if (target.isa != Isa::none) return x64::generate(std::move(legal), target);
#endif
    return interpret(std::move(legal));
}

} // namespace lanewise::jit
