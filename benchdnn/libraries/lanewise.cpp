#include "libraries/lanewise.hpp"

namespace benchdnn {
namespace {

void require(lw_status status) {
    if (status == LW_SUCCESS) return;
    if (status == LW_UNSUPPORTED) throw Skip(lw_last_error());
    if (status == LW_INVALID_ARGUMENT) throw InvalidArguments(lw_last_error());
    throw std::runtime_error(lw_last_error());
}

class LanewisePrimitive final : public Primitive {
public:
    LanewisePrimitive(const Problem &problem, int threads)
        : operation_(problem.operation),
          input_count_(static_cast<int>(operation_->slot_of(problem.input_count))) {
        options_.max_threads = threads;
        const std::vector<lw_tensor_desc> descs = problem.descs();
        lw_primitive_desc *pd = nullptr;
        lw_primitive *primitive = nullptr;

        const Stopwatch stopwatch;
        require(problem.operation->describe(&pd, descs));
        const Handle<lw_primitive_desc, lw_primitive_desc_destroy> pd_owner(pd);
        require(lw_primitive_create(&primitive, pd));
        creation_seconds = stopwatch.seconds();

        primitive_.reset(primitive);
        impl = lw_primitive_desc_impl(pd);
    }

    double execute(std::span<void *const> tensors, int64_t calls) override {
        std::vector<void *> slots(operation_->slot_of(tensors.size()));
        for (size_t i = 0; i < tensors.size(); ++i) slots[operation_->slot_of(i)] = tensors[i];
        const std::span outputs = std::span(slots).subspan(input_count_);
        const Stopwatch stopwatch;
        for (int64_t call = 0; call < calls; ++call)
            require(lw_primitive_execute(primitive_.get(), slots.data(), input_count_,
                                         outputs.data(), static_cast<int>(outputs.size()),
                                         &options_));
        return stopwatch.seconds();
    }

private:
    Handle<lw_primitive, lw_primitive_destroy> primitive_;
    std::shared_ptr<const Operation> operation_;
    int input_count_; // Slots up to the first output, which is never left out.
    lw_exec_options options_ = LW_EXEC_OPTIONS_INIT;
};

} // namespace

std::unique_ptr<Primitive> create_lanewise(const Problem &problem, int threads) {
    return std::make_unique<LanewisePrimitive>(problem, threads);
}

} // namespace benchdnn
