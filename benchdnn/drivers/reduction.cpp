#include "drivers/reduction.hpp"

#include "drivers/common_options.hpp"
#include "drivers/family_operation.hpp"
#include "reference/reduction.hpp"

namespace benchdnn {
namespace {

using lanewise::reference::Reduction;

// Lanewise's, each at its number, and then oneDNN's name for the product.
Words algorithms() {
    Words names(lw_reduction_op_count());
    for (int op = 0; std::string & name : names)
        name = lw_reduction_op_info(lw_reduction_op(op++))->name;
    names.emplace_back("mul");
    return names;
}

Reduction read_parameters(Settings &settings) {
    const auto number = static_cast<int>(parse_choice(settings["alg"], algorithms()));
    const auto op =
        number < lw_reduction_op_count() ? lw_reduction_op(number) : LW_REDUCTION_PRODUCT;
    if (lw_reduction_op_info(op)->parameter_count == 0) {
        settings.ignore("p");
        settings.ignore("eps");
        return {op};
    }
    const double p = parse_real(settings["p"]);
    const double eps = parse_real(settings["eps"]);
    if (!(p >= 1 && eps >= 0 && std::isfinite(p + eps)))
        throw Skip("invalid case: p must be at least 1, eps at least 0, and both finite");
    return {op, p, eps};
}

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 2)
        throw UsageError("--reduction takes the shapes of src and dst, such as 4x8x3:4x1x3");
    const Dims reduced = reduced_dims(shapes[0], shapes[1], "dst");
    Reduction reduction = read_parameters(settings);
    skip_if_set(settings, "attr-post-ops");

    const TensorSpec src = tensor_at(0, settings["sdt"], settings["stag"], row_major(shapes[0]));
    const TensorSpec dst =
        tensor_at(0, settings["ddt"], settings["dtag"], {reduced, src.type, src.tag});
    reduction.row_length = src.element_count() / std::max<int64_t>(dst.element_count(), 1);
    Problem problem = problem_of(reduction, {src, dst}, Movement::rows);
    problem.shown_shapes = {src.dims, dst.dims};
    return problem;
}

} // namespace

Driver reduction_driver() {
    return {
        .name = "reduction",
        .example = "--alg=sum,max,norm_lp_sum --p=2 8x64x49:8x64x1",
        .options =
            {
                types_option("sdt", 1, "the type of src"),
                types_option("ddt", 1, "the type of dst"),
                tags_option("stag", 1, "the layout of src"),
                tags_option("dtag", 1, "the layout of dst", "any"),
                choice_option("alg", "sum",
                              "sum, mean, min, max, mul, or norm_lp_[power_p_]{max,sum}",
                              algorithms()),
                real_option("p", "1", "a norm's power"),
                real_option("eps", "0", "a norm's floor, or what it adds"),
                attribute_option("attr-post-ops"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
