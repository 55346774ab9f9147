#include "drivers/common_options.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace benchdnn {
namespace {

// Type number i + 1 is at position i.
Words lanewise_types() {
    Words names;
    for (int type = 1; const char *name = lw_data_type_name(lw_data_type(type)); ++type)
        names.emplace_back(name);
    return names;
}

std::string parse_type(const std::string &text) {
    Words names = lanewise_types();
    for (const char *name :
         {"s32", "s8", "u8", "s4", "u4", "f8_e5m2", "f8_e4m3", "f4_e2m1", "f4_e3m0", "e8m0"})
        if (std::ranges::count(names, name) == 0) names.emplace_back(name);
    return names[parse_choice(text, names)];
}

bool follows_model(const std::string &tag) { return tag == "any" || tag == "undef"; }

// The rank is not known yet, so a tag is good if it fits any.
std::string parse_tag(const std::string &tag) {
    if (follows_model(tag)) return tag;
    const Dims ones(LW_MAX_RANK, 1);
    lw_tensor_desc desc;
    for (int rank = 1; rank <= LW_MAX_RANK; ++rank)
        if (lw_tensor_desc_init(&desc, LW_F32, rank, ones.data(), tag.c_str()) == LW_SUCCESS)
            return tag;
    throw UsageError(
        fmt::format("'{}' is not a layout tag such as abx, axb, nchw, nChw16c or any", tag));
}

std::string usual_spelling_of_real(const std::string &text) {
    return fmt::to_string(parse_real(text));
}

auto for_each_tensor(size_t count, std::string (*parse)(const std::string &)) {
    return [=](const std::string &text) {
        Words values = split(text, ':');
        if (values.size() > count)
            throw UsageError(fmt::format("'{}' is for more than {} tensors", text, count));
        std::ranges::transform(values, values.begin(), parse);
        return fmt::format("{}", fmt::join(values, ":"));
    };
}

} // namespace

Option choice_option(std::string_view name, std::string_view defaults, std::string_view help,
                     Words choices) {
    return {name, defaults, help, [choices = std::move(choices)](const std::string &text) {
                return choices[parse_choice(text, choices)];
            }};
}

Option real_option(std::string_view name, std::string_view defaults, std::string_view help) {
    return {name, defaults, help, usual_spelling_of_real};
}

Option count_option(std::string_view name, std::string_view help) {
    return {name, "0", help, [](const std::string &text) {
                return std::to_string(parse_integer(text, 0, INT32_MAX));
            }};
}

Option axis_option(std::string_view defaults, std::string_view help) {
    return {"axis", defaults, help, [](const std::string &text) {
                return std::to_string(parse_integer(text, -LW_MAX_RANK, LW_MAX_RANK - 1));
            }};
}

int read_axis(const Settings &settings, const Dims &dims) {
    const auto rank = static_cast<int>(dims.size());
    const int axis = lanewise::reference::axis_from_start(std::stoi(settings["axis"]), rank);
    if (axis < 0 || axis >= rank) throw Skip("invalid case: there is no axis " + settings["axis"]);
    return axis;
}

Option batch_size_option() { return count_option("mb", "replaces the first size, unless 0"); }

Dims with_batch_size(const Settings &settings, Dims dims) {
    if (settings["mb"] != "0") dims[0] = std::stoll(settings["mb"]);
    return dims;
}

Option direction_option() {
    return choice_option("dir", "FWD_D", "FWD_D or FWD_I: forward; BWD_D or BWD_DW: backward",
                         {"FWD_D", "FWD_I", "BWD_D", "BWD_DW"});
}

bool is_backward(const Settings &settings) { return settings["dir"].starts_with("BWD"); }

Option in_place_option() {
    return choice_option("inplace", "false",
                         "true: write over the first source, or backward diff_dst",
                         {"false", "true"});
}

void overwrite_if_in_place(const Settings &settings, Problem &problem, int input) {
    if (settings["inplace"] != "true") return;
    if (problem.tensors[input] != problem.tensors[problem.input_count])
        throw Skip("invalid case: in place, with two shapes, types or layouts");
    problem.overwritten_input = input;
}

Option types_option(std::string_view name, size_t count, std::string_view help) {
    return {name, "f32", help, for_each_tensor(count, parse_type)};
}

Option tags_option(std::string_view name, size_t count, std::string_view help,
                   std::string_view defaults) {
    return {name, defaults, help, for_each_tensor(count, parse_tag)};
}

Option reals_option(std::string_view name, size_t count, std::string_view defaults,
                    std::string_view help) {
    return {name, defaults, help, for_each_tensor(count, usual_spelling_of_real)};
}

TensorSpec tensor_at(size_t position, const std::string &types, const std::string &tags,
                     const TensorSpec &model) {
    TensorSpec tensor = model;
    if (const Words given = split(types, ':'); position < given.size()) {
        const Words known = lanewise_types();
        const auto found = std::ranges::find(known, given[position]);
        if (found == known.end()) throw Skip("Lanewise has no type " + given[position]);
        tensor.type = lw_data_type(found - known.begin() + 1);
    }
    if (const Words given = split(tags, ':'); position < given.size())
        if (!follows_model(given[position])) tensor.tag = given[position];
    return tensor;
}

std::vector<TensorSpec> sources_of(const Settings &settings, const std::vector<Dims> &shapes) {
    std::vector<TensorSpec> sources;
    for (const Dims &dims : shapes) {
        const TensorSpec model =
            sources.empty() ? row_major(dims) : TensorSpec{dims, sources[0].type, sources[0].tag};
        sources.push_back(tensor_at(sources.size(), settings["sdt"], settings["stag"], model));
    }
    return sources;
}

TensorSpec row_major(const Dims &dims) { return {dims, LW_F32, "abx"}; }

Dims reduced_dims(const Dims &src, Dims dims, std::string_view tensor_name) {
    if (dims.size() < src.size()) dims.resize(src.size(), 1);
    const auto broadcasts = [](int64_t from, int64_t to) { return from == 1 || from == to; };
    if (!std::ranges::equal(dims, src, broadcasts))
        throw UsageError(fmt::format("each size of {} must be 1 or that of src", tensor_name));
    return dims;
}

Option attribute_option(std::string_view name) {
    return {name, "", "a case that sets this is skipped", std::identity{}};
}

void skip_if_set(const Settings &settings, std::string_view attribute) {
    if (!settings[attribute].empty()) throw Skip(fmt::format("Lanewise has no --{}", attribute));
}

} // namespace benchdnn
