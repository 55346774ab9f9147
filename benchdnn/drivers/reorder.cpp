#include "drivers/reorder.hpp"

#include "drivers/common_options.hpp"
#include "reference/reorder.hpp"

namespace benchdnn {
namespace {

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 1) throw UsageError("--reorder takes one shape, such as 8x64x56x56");
    for (const char *attribute :
         {"strides", "oflag", "attr-post-ops", "attr-scales", "attr-zero-points"})
        skip_if_set(settings, attribute);
    if (settings["runtime-dim-mask"] != "0") throw Skip("Lanewise has no --runtime-dim-mask");

    const TensorSpec src = tensor_at(0, settings["sdt"], settings["stag"], row_major(shapes[0]));
    Problem problem;
    problem.operation = std::make_shared<ReorderOperation>();
    problem.tensors = {src, tensor_at(0, settings["ddt"], settings["dtag"], src)};
    problem.input_count = 1;
    return problem;
}

} // namespace

lw_status ReorderOperation::describe(lw_primitive_desc **pd,
                                     std::span<const lw_tensor_desc> t) const {
    return lw_reorder_desc_create(pd, &t[0], &t[1], nullptr);
}

Findings ReorderOperation::check(std::span<const Tensor> t) const {
    return check_reorder(t[0], t[1]);
}

Driver reorder_driver() {
    return {
        .name = "reorder",
        .example = "--ddt=f32,bf16 --stag=nchw --dtag=nhwc,nChw16c 8x64x56x56",
        .options =
            {
                types_option("sdt", 1, "the type of src"),
                types_option("ddt", 1, "the type of dst"),
                tags_option("stag", 1, "the layout of src"),
                tags_option("dtag", 1, "the layout of dst"),
                count_option("runtime-dim-mask", "a case is skipped unless this is 0"),
                attribute_option("strides"),
                attribute_option("oflag"),
                attribute_option("attr-post-ops"),
                attribute_option("attr-scales"),
                attribute_option("attr-zero-points"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
