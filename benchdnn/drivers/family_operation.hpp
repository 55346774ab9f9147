#pragma once

#include "drivers/problem.hpp"
#include "reference/family.hpp"

namespace benchdnn {

// An operation that the reference describes in full.
template <lanewise::reference::Family Parameters>
class FamilyOperation final : public Operation {
public:
    // `left_out` lists slots in ascending order.
    explicit FamilyOperation(const Parameters &parameters, std::vector<size_t> left_out = {})
        : Operation(parameters.backward), parameters_(parameters), left_out_(std::move(left_out)) {}

    [[nodiscard]] const Parameters &parameters() const { return parameters_; }
    [[nodiscard]] std::string name() const override { return parameters_.name(); }

    lw_status describe(lw_primitive_desc **pd, std::span<const lw_tensor_desc> t) const override {
        return parameters_.create(pd, in_slots(t), nullptr);
    }

    [[nodiscard]] double into_domain(int input, double ordinary) const override {
        return lanewise::reference::into_domain(parameters_, slot_of(input), ordinary);
    }

    [[nodiscard]] Findings check(std::span<const Tensor> t) const override {
        return parameters_.check(in_slots(t));
    }

    [[nodiscard]] size_t slot_of(size_t tensor) const override {
        size_t slot = tensor;
        for (const size_t empty : left_out_) slot += empty <= slot ? 1 : 0;
        return slot;
    }

private:
    template <class Item>
    [[nodiscard]] std::vector<const Item *> in_slots(std::span<const Item> items) const {
        std::vector<const Item *> slots(slot_of(items.size()));
        for (size_t i = 0; i < items.size(); ++i) slots[slot_of(i)] = &items[i];
        return slots;
    }

    Parameters parameters_;
    std::vector<size_t> left_out_;
};

// A problem with all of its tensors.
template <lanewise::reference::Family Parameters>
Problem problem_of(const Parameters &parameters, std::vector<TensorSpec> tensors,
                   Movement movement) {
    Problem problem;
    problem.operation = std::make_shared<FamilyOperation<Parameters>>(parameters);
    problem.input_count = static_cast<int>(parameters.input_count(tensors.size()));
    problem.tensors = std::move(tensors);
    problem.movement = movement;
    return problem;
}

} // namespace benchdnn
