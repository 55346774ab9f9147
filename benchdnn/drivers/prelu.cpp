#include "drivers/prelu.hpp"

#include "drivers/common_options.hpp"

#include <algorithm>
#include <array>

namespace benchdnn {
namespace {

// The narrowest mode that takes these weights.
lw_prelu_mode mode_for(const Dims &src, const Dims &weights) {
    Dims pattern(src.size(), 1);
    if (weights == pattern) return LW_PRELU_ALL;
    if (src.size() > 1) pattern[1] = src[1];
    if (weights == pattern) return LW_PRELU_CHANNEL;
    const bool whole_images = std::equal(src.begin() + 1, src.end(), weights.begin() + 1);
    return whole_images ? LW_PRELU_ELEMENT : LW_PRELU_BROADCAST;
}

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 2)
        throw UsageError("--prelu takes the shapes of src and weights, such as 8x64x7x7:1x64x1x1");
    const Dims slopes = reduced_dims(shapes[0], shapes[1], "the weights");
    const auto tensor = [&](size_t position, const TensorSpec &model) {
        return tensor_at(position, settings["sdt"], settings["stag"], model);
    };
    const TensorSpec src = tensor(0, row_major(shapes[0]));
    const TensorSpec weights = tensor(1, {slopes, src.type, src.tag});

    const bool backward = is_backward(settings);
    Problem problem;
    problem.operation = std::make_shared<PreluOperation>(mode_for(src.dims, slopes), backward);
    problem.tensors = {src, weights, tensor(2, src)};
    if (backward)
        problem.tensors.insert(problem.tensors.end(), {tensor(3, src), tensor(4, weights)});
    problem.input_count = backward ? 3 : 2;
    return problem;
}

} // namespace

std::string PreluOperation::name() const {
    constexpr std::array modes = {"all", "channel", "element", "broadcast"};
    return std::string("prelu ") + modes.at(parameters_.mode);
}

lw_status PreluOperation::describe(lw_primitive_desc **pd,
                                   std::span<const lw_tensor_desc> t) const {
    const auto [mode, axis] = parameters_;
    if (backward())
        return lw_prelu_backward_desc_create(pd, mode, axis, &t[0], &t[1], &t[2], &t[3], &t[4],
                                             nullptr);
    return lw_prelu_forward_desc_create(pd, mode, axis, &t[0], &t[1], &t[2], nullptr);
}

Findings PreluOperation::check(std::span<const Tensor> t) const {
    return backward() ? check_prelu_backward(parameters_, t[0], t[1], t[2], &t[3], &t[4])
                      : check_prelu_forward(parameters_, t[0], t[1], t[2]);
}

Driver prelu_driver() {
    return {
        .name = "prelu",
        .example = "--dir=FWD_D,BWD_DW --sdt=bf16:f32 --stag=nhwc 8x64x56x56:1x64x1x1",
        .options =
            {
                direction_option(),
                types_option("sdt", 5,
                             "types: src[:weights[:dst or diff_dst[:diff_src[:diff_weights]]]]"),
                tags_option("stag", 5, "layouts, in the same order"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
