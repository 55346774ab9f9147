#include "drivers/eltwise.hpp"

#include "drivers/common_options.hpp"
#include "drivers/eltwise_names.hpp"

#include <fmt/core.h>

namespace benchdnn {
namespace {

// Parameters that follow the algorithm's name take the place of --alpha and --beta.
EltwiseOperation::Parameters read_parameters(Settings &settings, const Words &algorithm) {
    const double alpha = parse_real(algorithm.size() > 1 ? algorithm[1] : settings["alpha"]);
    const double beta = parse_real(algorithm.size() > 2 ? algorithm[2] : settings["beta"]);
    const std::optional<lw_eltwise_op> op = find_operation(algorithm[0], alpha);
    if (!op) throw Skip("Lanewise has no algorithm " + algorithm[0]);

    const int count = lw_eltwise_op_info(*op)->parameter_count;
    const bool reads_alpha = count > 0 || *op == LW_ELTWISE_RELU; // It tells the relus apart.
    if (!reads_alpha || algorithm.size() > 1) settings.ignore("alpha");
    if (count < 2 || algorithm.size() > 2) settings.ignore("beta");
    return {*op, count < 1 ? 0 : alpha, count < 2 ? 0 : beta};
}

Direction read_direction(const Settings &settings, const Words &algorithm) {
    if (!is_backward(settings)) return Direction::forward;
    return uses_dst(algorithm[0]) ? Direction::backward_from_dst : Direction::backward;
}

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 1) throw UsageError("--eltwise takes one shape, such as 8x64x56x56");
    const Words algorithm = split(settings["alg"], ':');
    const EltwiseOperation::Parameters parameters = read_parameters(settings, algorithm);
    const Direction direction = read_direction(settings, algorithm);
    skip_if_set(settings, "attr-post-ops");
    skip_if_set(settings, "attr-dropout");

    const Dims dims = with_batch_size(settings, shapes[0]);
    const auto tensor = [&](size_t position, const TensorSpec &model) {
        return tensor_at(position, settings["dt"], settings["tag"], model);
    };
    const TensorSpec src = tensor(0, row_major(dims));
    Problem problem;
    problem.input_count = direction == Direction::forward ? 1 : 2;
    problem.tensors = {src, tensor(1, src)};
    if (direction != Direction::forward) problem.tensors.push_back(tensor(2, src));
    const lw_data_type compute_type = lanewise::reference::compute_type(
        {src.type, problem.tensors[1].type, problem.tensors.back().type});
    problem.operation = std::make_shared<EltwiseOperation>(parameters, direction, compute_type);
    overwrite_if_in_place(settings, problem, problem.input_count - 1);
    return problem;
}

} // namespace

EltwiseOperation::EltwiseOperation(const Parameters &parameters, Direction direction,
                                   lw_data_type compute_type)
    : Operation(direction != Direction::forward), parameters_(parameters), direction_(direction),
      judge_(parameters, {compute_type, compute_type}) {
    if (!judge_.accepts(direction)) throw Skip("invalid case: there is no " + name());
}

std::string EltwiseOperation::name() const {
    const auto [op, alpha, beta] = parameters_;
    const lw_eltwise_info &info = *lw_eltwise_op_info(op);
    std::string name = info.name;
    if (direction_ == Direction::backward_from_dst) name += "_dst";
    if (info.parameter_count == 0) return name;
    if (info.parameter_count == 1) return fmt::format("{}({:g})", name, alpha);
    return fmt::format("{}({:g},{:g})", name, alpha, beta);
}

lw_status EltwiseOperation::describe(lw_primitive_desc **pd,
                                     std::span<const lw_tensor_desc> t) const {
    const auto [op, alpha, beta] = parameters_;
    if (!backward())
        return lw_eltwise_forward_desc_create(pd, op, alpha, beta, &t[0], &t[1], nullptr);
    const auto create = direction_ == Direction::backward
                            ? lw_eltwise_backward_desc_create
                            : lw_eltwise_backward_from_dst_desc_create;
    return create(pd, op, alpha, beta, &t[0], &t[1], &t[2], nullptr);
}

double EltwiseOperation::into_domain(int input, double ordinary) const {
    return input == 0 ? judge_.into_domain(direction_, ordinary) : ordinary;
}

Findings EltwiseOperation::check(std::span<const Tensor> t) const {
    return backward() ? check_eltwise_backward(parameters_, t[0], t[1], t[2], direction_)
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
                {"alg", "relu", "name[:alpha[:beta]], Lanewise's or oneDNN's; or all, all_dst",
                 parse_algorithm},
                real_option("alpha", "0,0.25,-0.25", "the first parameter, where there is one"),
                real_option("beta", "0,0.25,-0.25", "the second"),
                in_place_option(),
                batch_size_option(),
                attribute_option("attr-post-ops"),
                attribute_option("attr-dropout"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
