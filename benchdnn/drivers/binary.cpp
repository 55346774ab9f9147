#include "drivers/binary.hpp"

#include "drivers/common_options.hpp"

#include <algorithm>

namespace benchdnn {
namespace {

// Lanewise's, each at its number, and then the one that only oneDNN has.
Words algorithms() {
    Words names(lw_binary_op_count());
    for (int op = 0; std::string & name : names) name = lw_binary_op_info(lw_binary_op(op++))->name;
    names.emplace_back("select");
    return names;
}

lw_binary_op read_algorithm(const Settings &settings) {
    const auto op = static_cast<int>(parse_choice(settings["alg"], algorithms()));
    if (op >= lw_binary_op_count()) throw Skip("Lanewise has no algorithm " + settings["alg"]);
    return lw_binary_op(op);
}

// Those of src0, src1 and dst. As in oneDNN, a short shape is padded on the right.
std::vector<Dims> read_shapes(std::vector<Dims> shapes) {
    if (shapes.size() != 2)
        throw UsageError("--binary takes the shapes of src0 and src1, such as 8x64x7x7:1x64x1x1");
    Dims result(std::max(shapes[0].size(), shapes[1].size()));
    for (Dims &dims : shapes) dims.resize(result.size(), 1);
    std::ranges::transform(shapes[0], shapes[1], result.begin(), [](int64_t a, int64_t b) {
        if (a != b && a != 1 && b != 1)
            throw UsageError("on each axis, the sizes must be equal or one must be 1");
        return a == 1 ? b : a;
    });
    shapes.push_back(result);
    return shapes;
}

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    const lw_binary_op op = read_algorithm(settings);
    const std::vector<Dims> dims = read_shapes(shapes);
    for (const char *attribute : {"strides", "attr-post-ops", "attr-scales"})
        skip_if_set(settings, attribute);

    const TensorSpec src0 = tensor_at(0, settings["sdt"], settings["stag"], row_major(dims[0]));
    const TensorSpec src1 =
        tensor_at(1, settings["sdt"], settings["stag"], {dims[1], src0.type, src0.tag});
    const TensorSpec dst =
        tensor_at(0, settings["ddt"], settings["dtag"], {dims[2], src0.type, src0.tag});

    const bool backward = is_backward(settings);
    Problem problem;
    problem.operation = std::make_shared<BinaryOperation>(op, backward);
    problem.tensors = {src0, src1, dst};
    if (backward) problem.tensors.insert(problem.tensors.end(), {src0, src1});
    problem.input_count = backward ? 3 : 2;
    overwrite_if_in_place(settings, problem, backward ? 2 : 0);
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
                types_option("sdt", 2, "types: src0[:src1], and their gradients"),
                types_option("ddt", 1, "the type of dst or diff_dst"),
                tags_option("stag", 2, "layouts: src0[:src1], and their gradients"),
                tags_option("dtag", 1, "the layout of dst or diff_dst", "any"),
                choice_option("alg", "add",
                              "add, sub, mul, div, pow, min, max, eq, ne, lt, le, gt or ge",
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
