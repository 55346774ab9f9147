#include "drivers/softmax.hpp"

#include "drivers/common_options.hpp"
#include "drivers/family_operation.hpp"
#include "reference/softmax.hpp"

namespace benchdnn {
namespace {

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 1) throw UsageError("--softmax takes one shape, such as 96x1000");
    for (const char *attribute : {"attr-post-ops", "attr-scales", "attr-dropout"})
        skip_if_set(settings, attribute);
    settings.ignore("attr-acc-mode");

    const Dims dims = with_batch_size(settings, shapes[0]);
    const lanewise::reference::Softmax softmax{
        .kind = settings["alg"].find("LOG") == std::string::npos ? LW_SOFTMAX : LW_LOG_SOFTMAX,
        .axis = read_axis(settings, dims),
        .backward = is_backward(settings),
        .zero_masked_rows = settings["zero-masked-rows"] == "true"};
    const TensorSpec src = tensor_at(0, settings["sdt"], settings["stag"], row_major(dims));
    const TensorSpec dst = tensor_at(0, settings["ddt"], settings["dtag"], src);
    Problem problem =
        problem_of(softmax, softmax.backward ? std::vector{dst, dst, src} : std::vector{src, dst},
                   Movement::rows);
    overwrite_if_in_place(settings, problem, problem.input_count - 1);
    return problem;
}

} // namespace

Driver softmax_driver() {
    return {
        .name = "softmax",
        .example = "--alg=SOFTMAX,LOGSOFTMAX --dir=FWD_D,BWD_D --axis=1 96x1000",
        .options =
            {
                direction_option(),
                types_option("sdt", 1, "the type of src or diff_src"),
                types_option("ddt", 1, "the type of dst and diff_dst"),
                tags_option("stag", 1, "the layout of src or diff_src"),
                tags_option("dtag", 1, "the layout of dst and diff_dst", "any"),
                choice_option("alg", "SOFTMAX", "SOFTMAX or LOGSOFTMAX",
                              {"SOFTMAX", "LOGSOFTMAX", "SOFTMAX_ACCURATE", "SOFTMAX_LOG"}),
                axis_option("1", "the axis of a row; a negative one counts back"),
                choice_option("zero-masked-rows", "false",
                              "true: a row that is all -inf gives zeros", {"false", "true"}),
                in_place_option(),
                batch_size_option(),
                {"attr-acc-mode", "", "has no effect", std::identity{}},
                attribute_option("attr-post-ops"),
                attribute_option("attr-scales"),
                attribute_option("attr-dropout"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
