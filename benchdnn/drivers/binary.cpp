#include "drivers/binary.hpp"

#include "drivers/common_options.hpp"
#include "drivers/family_operation.hpp"
#include "reference/select.hpp"

#include <algorithm>

namespace benchdnn {
namespace {

// The binary operations, each at its number, and then select.
Words algorithms() {
    Words names(lw_binary_op_count());
    for (int op = 0; std::string & name : names) name = lw_binary_op_info(lw_binary_op(op++))->name;
    names.emplace_back("select");
    return names;
}

// Appends the shape of dst. As in oneDNN, a short shape is padded on the right.
std::vector<Dims> with_result(std::vector<Dims> shapes) {
    Dims result(std::ranges::max(shapes, {}, &Dims::size).size(), 1);
    for (Dims &dims : shapes) {
        dims.resize(result.size(), 1);
        std::ranges::transform(result, dims, result.begin(), [](int64_t a, int64_t b) {
            if (a != b && a != 1 && b != 1)
                throw UsageError("on each axis, the sizes must be equal or one must be 1");
            return a == 1 ? b : a;
        });
    }
    shapes.push_back(result);
    return shapes;
}

Problem binary_problem(const Settings &settings, const TensorSpec &src0, const TensorSpec &src1,
                       const TensorSpec &dst) {
    const auto op = lw_binary_op(parse_choice(settings["alg"], algorithms()));
    const bool backward = is_backward(settings);
    Problem problem;
    problem.operation = std::make_shared<BinaryOperation>(op, backward);
    problem.tensors = {src0, src1, dst};
    if (backward) problem.tensors.insert(problem.tensors.end(), {src0, src1});
    problem.input_count = backward ? 3 : 2;
    overwrite_if_in_place(settings, problem, backward ? 2 : 0);
    return problem;
}

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 2 && (shapes.size() != 3 || settings["alg"] != "select"))
        throw UsageError("--binary takes the shapes of src0 and src1, such as 8x64x7x7:1x64x1x1, "
                         "and for select may take that of the condition");
    const std::vector<Dims> dims = with_result(shapes);
    for (const char *attribute : {"strides", "attr-post-ops", "attr-scales"})
        skip_if_set(settings, attribute);

    const std::vector<TensorSpec> sources = sources_of(settings, {dims[0], dims[1]});
    const TensorSpec &src0 = sources[0];
    const TensorSpec &src1 = sources[1];
    const TensorSpec dst =
        tensor_at(0, settings["ddt"], settings["dtag"], {dims.back(), src0.type, src0.tag});
    if (settings["alg"] != "select") return binary_problem(settings, src0, src1, dst);

    const lanewise::reference::Select select{is_backward(settings)};
    const TensorSpec condition =
        tensor_at(2, settings["sdt"], settings["stag"], {dims[2], LW_BOOL, src0.tag});
    Problem problem = problem_of(select,
                                 select.backward ? std::vector{condition, dst, src0, src1}
                                                 : std::vector{condition, src0, src1, dst},
                                 Movement::broadcast);
    problem.shown_shapes = shapes;
    overwrite_if_in_place(settings, problem, 1);
    return problem;
}

} // namespace

BinaryOperation::BinaryOperation(lw_binary_op op, bool backward)
    : Operation(backward), parameters_{op} {
    if (backward && !parameters_.has_backward())
        throw Skip("invalid case: " + name() + " has no gradient");
}

std::string BinaryOperation::name() const { return lw_binary_op_info(parameters_.op)->name; }

lw_status BinaryOperation::describe(lw_primitive_desc **pd,
                                    std::span<const lw_tensor_desc> t) const {
    if (backward())
        return lw_binary_backward_desc_create(pd, parameters_.op, &t[0], &t[1], &t[2], &t[3], &t[4],
                                              nullptr);
    return lw_binary_forward_desc_create(pd, parameters_.op, &t[0], &t[1], &t[2], nullptr);
}

double BinaryOperation::into_domain(int input, double ordinary) const {
    return parameters_.into_domain(input, ordinary);
}

Findings BinaryOperation::check(std::span<const Tensor> t) const {
    return backward() ? check_binary_backward(parameters_, t[0], t[1], t[2], &t[3], &t[4])
                      : check_binary_forward(parameters_, t[0], t[1], t[2]);
}

Driver binary_driver() {
    return {
        .name = "binary",
        .example = "--alg=add,pow --dir=FWD_D,BWD_D --stag=nhwc 8x64x56x56:1x64x1x1",
        .options =
            {
                direction_option(),
                types_option("sdt", 3, "types: src0[:src1[:condition]], and their gradients"),
                types_option("ddt", 1, "the type of dst or diff_dst"),
                tags_option("stag", 3, "layouts, in the same order"),
                tags_option("dtag", 1, "the layout of dst or diff_dst", "any"),
                choice_option("alg", "add",
                              "add, sub, mul, div, pow, min, max, eq, ne, lt, le, gt, ge or select",
                              algorithms()),
                in_place_option(),
                attribute_option("strides"),
                attribute_option("attr-post-ops"),
                attribute_option("attr-scales"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
