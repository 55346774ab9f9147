#include "drivers/lnorm.hpp"

#include "drivers/common_options.hpp"
#include "drivers/family_operation.hpp"
#include "reference/norm.hpp"

#include <cctype>

namespace benchdnn {
namespace {

using lanewise::reference::Norm;

std::string parse_flags(const std::string &text) {
    std::string flags = text;
    for (char &flag : flags)
        flag = static_cast<char>(std::toupper(static_cast<unsigned char>(flag)));
    if (flags.find_first_not_of("GCHM") != std::string::npos)
        throw UsageError("'" + text + "' is not made of the flags G, C, H and M");
    return flags;
}

bool has_flag(const Settings &settings, char flag) {
    return settings["flags"].find(flag) != std::string::npos;
}

// As in oneDNN, inference saves no statistics, and BWD_D computes diff_src alone.
bool has_tensor(const Settings &settings, Norm::Role role) {
    const bool has_stats = has_flag(settings, 'G') || settings["dir"] != "FWD_I";
    switch (role) {
    case Norm::mean: return has_stats && !has_flag(settings, 'M');
    case Norm::variance: return has_stats;
    case Norm::scale: return has_flag(settings, 'C');
    case Norm::shift: return has_flag(settings, 'H');
    case Norm::diff_scale: return has_flag(settings, 'C') && settings["dir"] == "BWD_DW";
    case Norm::diff_shift: return has_flag(settings, 'H') && settings["dir"] == "BWD_DW";
    default: return true;
    }
}

TensorSpec tensor_for(const Settings &settings, Norm::Role role, const Dims &dims, int axis) {
    if (Norm::is_parameter(role))
        return tensor_at(0, settings["ss_dt"], "any", row_major({dims.begin() + axis, dims.end()}));
    if (Norm::is_statistic(role))
        return tensor_at(0, "f32", settings["stat_tag"],
                         row_major(axis == 0 ? Dims{1} : Dims(dims.begin(), dims.begin() + axis)));
    const TensorSpec src = tensor_at(0, settings["dt"], settings["tag"], row_major(dims));
    const bool is_dst = role == Norm::dst || role == Norm::diff_dst;
    return tensor_at(is_dst ? 1 : 0, settings["dt"], settings["tag"], src);
}

Problem make_problem(Settings &settings, const std::vector<Dims> &shapes) {
    if (shapes.size() != 1) throw UsageError("--lnorm takes one shape, such as 8x32x768");
    for (const char *attribute : {"attr-post-ops", "attr-scales"}) skip_if_set(settings, attribute);
    const Norm norm{.kind = has_flag(settings, 'M') ? LW_RMS_NORM : LW_LAYER_NORM,
                    .axis = read_axis(settings, shapes[0]),
                    .epsilon = parse_real(settings["eps"]),
                    .backward = is_backward(settings),
                    .given_stats = has_flag(settings, 'G')};
    if (!(norm.epsilon >= 0 && std::isfinite(norm.epsilon)))
        throw Skip("invalid case: eps must be finite and at least 0");

    Problem problem;
    std::vector<size_t> left_out;
    const std::span roles = norm.roles();
    for (size_t slot = 0; slot < roles.size(); ++slot) {
        const Norm::Role role = roles[slot];
        if (!has_tensor(settings, role)) {
            left_out.push_back(slot);
            continue;
        }
        problem.tensors.push_back(tensor_for(settings, role, shapes[0], norm.axis));
        problem.has_batch.push_back(norm.axis == 0 ? !Norm::is_statistic(role)
                                                   : !Norm::is_parameter(role));
        if (slot < norm.input_count(roles.size())) ++problem.input_count;
    }
    problem.operation = std::make_shared<FamilyOperation<Norm>>(norm, left_out);
    problem.movement = Movement::rows;
    problem.shown_shapes = shapes;
    overwrite_if_in_place(settings, problem, norm.backward ? problem.input_count - 1 : 0);
    return problem;
}

} // namespace

Driver lnorm_driver() {
    return {
        .name = "lnorm",
        .example = "--dir=FWD_I,BWD_DW --flags=CH,CM --dt=f32,bf16 8x32x768",
        .options =
            {
                direction_option(),
                types_option("dt", 2, "types: src[:dst], and their gradients"),
                tags_option("tag", 2, "layouts, in the same order"),
                tags_option("stat_tag", 1, "the layout of mean and variance", "any"),
                types_option("ss_dt", 1, "the type of scale and shift"),
                {"flags", "", "G: given statistics; C: scale; H: shift; M: RMS norm", parse_flags},
                axis_option("-1", "the first axis of a row; a negative one counts back"),
                real_option("eps", "1e-05", "added to the variance"),
                in_place_option(),
                attribute_option("attr-post-ops"),
                attribute_option("attr-scales"),
            },
        .make_problem = make_problem,
    };
}

} // namespace benchdnn
