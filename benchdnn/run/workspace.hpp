#pragma once

#include "drivers/problem.hpp"

#include <functional>

namespace benchdnn {

// The tensors of one case, with every byte poisoned at first.
class Workspace {
public:
    // `misalign` is in elements. Throws Skip if the tensors do not fit in memory.
    Workspace(const Problem &problem, int misalign);

    enum class Domain { operation, everything };
    void fill_inputs(const std::function<double(lw_data_type)> &next_value,
                     Domain domain = Domain::operation);
    // In place, a library overwrites a copy of its input, which this renews.
    void renew_overwritten_input();

    [[nodiscard]] bool in_place() const { return overwritten_input_.has_value(); }
    [[nodiscard]] std::span<Tensor> tensors() { return tensors_; }
    // What to execute on: the inputs, then the outputs.
    [[nodiscard]] std::span<void *const> pointers() const { return pointers_; }

private:
    std::shared_ptr<const Operation> operation_;
    int input_count_;
    std::optional<int> overwritten_input_;
    std::vector<Tensor> tensors_;
    std::vector<void *> pointers_;
};

} // namespace benchdnn
