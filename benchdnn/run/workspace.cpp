#include "run/workspace.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace benchdnn {
namespace {

// A load waits for an earlier store whose address matches in its low 12 bits. So each tensor starts
// this far before the one ahead of it in its page, and the outputs, which come last, trail.
constexpr size_t stagger = 320;

void require_memory(const std::vector<lw_tensor_desc> &descs) {
    double bytes = 0;
    for (const lw_tensor_desc &desc : descs)
        bytes += static_cast<double>(lw_tensor_desc_size(&desc));
    if (bytes > static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)))
        throw Skip(fmt::format("needs {:.1f} GB, more than this machine has", bytes / 1e9));
}

} // namespace

Workspace::Workspace(const Problem &problem, int misalign)
    : operation_(problem.operation), input_count_(problem.input_count),
      overwritten_input_(problem.overwritten_input) {
    const std::vector<lw_tensor_desc> descs = problem.descs();
    require_memory(descs);
    for (size_t i = 0; i < descs.size(); ++i) {
        const size_t offset =
            (descs.size() - 1 - i) * stagger + misalign * lw_data_type_size(descs[i].type);
        pointers_.push_back(tensors_.emplace_back(descs[i], offset).data());
    }
    if (in_place()) pointers_[*overwritten_input_] = pointers_[input_count_];
}

void Workspace::fill_inputs(const std::function<double(lw_data_type)> &next_value, Domain domain) {
    for (int input = 0; input < input_count_; ++input) {
        Tensor &tensor = tensors_[input];
        for (int64_t index = 0, count = tensor.size(); index < count; ++index) {
            const double value = next_value(tensor.type());
            tensor.set_input(
                index, domain == Domain::operation ? operation_->into_domain(input, value) : value);
        }
    }
    renew_overwritten_input();
}

void Workspace::renew_overwritten_input() {
    if (in_place())
        std::ranges::copy(tensors_[*overwritten_input_].bytes(),
                          tensors_[input_count_].bytes().begin());
}

} // namespace benchdnn
