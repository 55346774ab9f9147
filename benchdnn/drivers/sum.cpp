#include "drivers/sum.hpp"

#include "drivers/common_options.hpp"
#include "drivers/family_operation.hpp"
#include "reference/scaled_sum.hpp"

namespace benchdnn {
namespace {

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 1) throw UsageError("--sum takes one shape, such as 3x17x5");
    size_t count = 2;
    for (const char *option : {"sdt", "stag", "scales"})
        count = std::max(count, split(settings[option], ':').size());

    lanewise::reference::ScaledSum sum;
    const Words scales = split(settings["scales"], ':');
    for (size_t i = 0; i < count; ++i)
        sum.scales.push_back(parse_real(scales[i < scales.size() ? i : 0]));

    std::vector<TensorSpec> tensors = sources_of(settings, std::vector(count, shapes[0]));
    tensors.push_back(tensor_at(0, settings["ddt"], settings["dtag"], tensors[0]));
    Problem problem = problem_of(sum, tensors, Movement::rows);
    overwrite_if_in_place(settings, problem, 0);
    return problem;
}

} // namespace

Driver sum_driver() {
    return {
        .name = "sum",
        .example = "--sdt=f32:bf16:bf16 --scales=1:0.5:-2 8x64x56x56",
        .options =
            {
                types_option("sdt", LW_MAX_TENSORS, "the sources' types: first[:second...]"),
                types_option("ddt", 1, "the type of dst"),
                tags_option("stag", LW_MAX_TENSORS, "the sources' layouts"),
                tags_option("dtag", 1, "the layout of dst", "any"),
                reals_option("scales", LW_MAX_TENSORS, "1", "the sources' factors"),
                in_place_option(),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
