#include "drivers/concat.hpp"

#include "drivers/common_options.hpp"
#include "drivers/family_operation.hpp"
#include "reference/concat.hpp"

namespace benchdnn {
namespace {

Dims whole_dims(const std::vector<Dims> &parts, int axis) {
    Dims whole = parts[0];
    whole[axis] = 0;
    for (const Dims &part : parts) {
        if (part.size() != whole.size()) throw UsageError("the shapes must have one rank");
        for (int other = 0; other < std::ssize(part); ++other)
            if (other != axis && part[other] != whole[other])
                throw Skip("invalid case: the shapes differ off the axis");
        whole[axis] += part[axis];
    }
    return whole;
}

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    const lanewise::reference::Concat concat{read_axis(settings, shapes[0]), is_backward(settings)};
    const Dims dims = whole_dims(shapes, concat.axis);
    skip_if_set(settings, "attr-scales");

    std::vector<TensorSpec> tensors = sources_of(settings, shapes);
    const TensorSpec whole =
        tensor_at(0, settings["ddt"], settings["dtag"], {dims, tensors[0].type, tensors[0].tag});
    tensors.insert(concat.backward ? tensors.begin() : tensors.end(), whole);
    Problem problem = problem_of(concat, tensors, Movement::parts);
    problem.shown_shapes = shapes;
    // On the first axis, a larger batch goes to one part. In either order, that is at one end.
    problem.has_batch.assign(tensors.size(), concat.axis != 0);
    problem.has_batch.front() = problem.has_batch.back() = true;
    return problem;
}

} // namespace

Driver concat_driver() {
    return {
        .name = "concat",
        .example = "--dir=FWD_D,BWD_D --stag=nchw,nhwc --axis=1 8x64x7x7:8x32x7x7",
        .options =
            {
                direction_option(),
                types_option("sdt", LW_MAX_TENSORS, "the parts' types: first[:second...]"),
                types_option("ddt", 1, "the type of the whole"),
                tags_option("stag", LW_MAX_TENSORS, "the parts' layouts"),
                tags_option("dtag", 1, "the layout of the whole", "any"),
                axis_option("1", "the axis that is joined, or backward split"),
                attribute_option("attr-scales"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
