#include "drivers/eltwise.hpp"

#include "drivers/common_options.hpp"
#include "drivers/eltwise_names.hpp"

#include <fmt/core.h>

namespace benchdnn {
namespace {

EltwiseOperation::Parameters read_parameters(Settings &settings) {
    const std::string algorithm = settings["alg"];
    const double alpha = parse_real(settings["alpha"]);
    const double beta = parse_real(settings["beta"]);
    const std::optional<lw_eltwise_op> op = find_operation(algorithm, alpha);
    if (!op) throw Skip("Lanewise has no algorithm " + algorithm);

    const int count = lw_eltwise_op_info(*op)->parameter_count;
    if (count < 1 && *op != LW_ELTWISE_RELU) settings.ignore("alpha"); // It tells the relus apart.
    if (count < 2) settings.ignore("beta");
    if (*op == LW_ELTWISE_SOFTPLUS && alpha == 0) throw Skip("invalid case: alpha is 0");
    if (uses_dst(algorithm) && is_backward(settings))
        throw Skip("Lanewise has no gradient from the output");
    return {*op, count < 1 ? 0 : alpha, count < 2 ? 0 : beta};
}

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 1) throw UsageError("--eltwise takes one shape, such as 8x64x56x56");
    const bool backward = is_backward(settings);
    Problem problem;
    problem.operation = std::make_shared<EltwiseOperation>(read_parameters(settings), backward);
    skip_if_set(settings, "attr-post-ops");
    skip_if_set(settings, "attr-dropout");

    Dims dims = shapes[0];
    if (settings["mb"] != "0") dims[0] = std::stoll(settings["mb"]);
    const auto tensor = [&](size_t position, const TensorSpec &model) {
        return tensor_at(position, settings["dt"], settings["tag"], model);
    };
    const TensorSpec src = tensor(0, row_major(dims));
    problem.tensors = {src, tensor(1, src)};
    if (backward) problem.tensors.push_back(tensor(2, src));
    problem.input_count = backward ? 2 : 1;

    if (settings["inplace"] == "true") {
        problem.overwritten_input = problem.input_count - 1;
        if (problem.tensors[*problem.overwritten_input] != problem.tensors.back())
            throw Skip("invalid case: in place, with two types or layouts");
    }
    return problem;
}

std::string parse_batch_size(const std::string &text) {
    return std::to_string(parse_integer(text, 0, INT32_MAX));
}

} // namespace

std::string EltwiseOperation::name() const {
    const auto [op, alpha, beta] = parameters_;
    const lw_eltwise_info &info = *lw_eltwise_op_info(op);
    if (info.parameter_count == 0) return info.name;
    if (info.parameter_count == 1) return fmt::format("{}({})", info.name, alpha);
    return fmt::format("{}({},{})", info.name, alpha, beta);
}

lw_status EltwiseOperation::describe(lw_primitive_desc **pd,
                                     std::span<const lw_tensor_desc> t) const {
    const auto [op, alpha, beta] = parameters_;
    if (backward())
        return lw_eltwise_backward_desc_create(pd, op, alpha, beta, &t[0], &t[1], &t[2], nullptr);
    return lw_eltwise_forward_desc_create(pd, op, alpha, beta, &t[0], &t[1], nullptr);
}

Findings EltwiseOperation::check(std::span<const Tensor> t) const {
    return backward() ? check_eltwise_backward(parameters_, t[0], t[1], t[2])
                      : check_eltwise_forward(parameters_, t[0], t[1]);
}

Driver eltwise_driver() {
    return {
        .name = "eltwise",
        .example = "--alg=gelu_erf,tanh --dir=FWD_D,BWD_D --dt=f32,bf16 8x64x56x56",
        .options =
            {
                direction_option(),
                types_option("dt", 3, "types: src[:dst or diff_dst[:diff_src]]"),
                tags_option("tag", 3, "layouts, in the same order"),
                {"alg", "relu", "Lanewise's or oneDNN's name of the function", parse_algorithm},
                real_option("alpha", "0,0.25,-0.25", "the first parameter, where there is one"),
                real_option("beta", "0,0.25,-0.25", "the second"),
                choice_option("inplace", "false", "true: write over src, or backward diff_dst",
                              {"false", "true"}),
                {"mb", "0", "replaces the first size, unless 0", parse_batch_size},
                attribute_option("attr-post-ops"),
                attribute_option("attr-dropout"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
