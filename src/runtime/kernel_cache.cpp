#include "runtime/kernel_cache.h"

#include "expr/lower.h"
#include "runtime/settings.h"

#include <cfenv>
#include <fmt/format.h>
#include <mutex>
#include <unordered_map>

namespace lanewise::runtime {
namespace {

struct KeyHash : std::hash<std::string_view> {
    using is_transparent = void;
};

struct Cache {
    std::mutex mutex;
    std::unordered_map<std::string, std::unique_ptr<jit::Kernel>, KeyHash, std::equal_to<>> kernels;
};

/// Never destroyed, so that a host's static destructors may still execute primitives.
Cache &cache() {
    static auto *const instance = new Cache;
    return *instance;
}

void write_key(fmt::memory_buffer &key, const expr::Graph &graph, const KernelSpec &spec) {
    static_assert(std::has_unique_object_representations_v<KernelSpec::Head>);
    key.append(std::bit_cast<std::array<char, sizeof spec.head>>(spec.head));
    key.push_back(char(spec.operands.size()));
    static_assert(std::has_unique_object_representations_v<KernelSpec::Operand>);
    key.append(reinterpret_cast<const char *>(spec.operands.begin()),
               reinterpret_cast<const char *>(spec.operands.end()));
    if (spec.head.formula == KernelSpec::Formula::primitive) key.append(graph.key());
}

/// Constants are rounded while compiling, and the kernel outlives the caller's rounding mode.
class DefaultFloatingPoint {
public:
    DefaultFloatingPoint() {
        std::fegetenv(&callers_);
        std::fesetenv(FE_DFL_ENV);
    }
    DefaultFloatingPoint(const DefaultFloatingPoint &) = delete;
    ~DefaultFloatingPoint() { std::fesetenv(&callers_); }

private:
    std::fenv_t callers_;
};

std::unique_ptr<jit::Kernel> compile(const expr::Graph &graph, const KernelSpec &spec,
                                     jit::Isa isa) {
    const DefaultFloatingPoint environment;
    jit::Target target = jit::target_for(isa);
    if (auto kernel = jit::compile(expr::lower(graph, spec, target), target)) return kernel;

    // Executable memory is denied. All kernels keep the target's formulas, so that they agree.
    // Only those that were not planned for its lanes can take longer vectors.
    if (!spec.depends_on_lanes())
        target.vector_bytes = jit::target_for(jit::Isa::none).vector_bytes;
    target.isa = jit::Isa::none;
    return jit::compile(expr::lower(graph, spec, target), target);
}

} // namespace

const jit::Kernel &find_kernel(const expr::Graph &graph, const KernelSpec &spec) {
    fmt::memory_buffer buffer;
    write_key(buffer, graph, spec);
    const std::string_view key(buffer.data(), buffer.size());

    auto &[mutex, kernels] = cache();
    std::unique_lock lock(mutex);
    if (const auto found = kernels.find(key); found != kernels.end()) return *found->second;

    // Compiling holds no lock. If another thread gets there first, its kernel is the one kept.
    lock.unlock();
    std::unique_ptr<jit::Kernel> kernel = compile(graph, spec, settings().isa);
    lock.lock();
    return *kernels.try_emplace(std::string(key), std::move(kernel)).first->second;
}

} // namespace lanewise::runtime
