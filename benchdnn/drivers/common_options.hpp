// The kinds of option that drivers share, and the meaning of their values.
#pragma once

#include "cli/options.hpp"
#include "drivers/problem.hpp"

namespace benchdnn {

Option choice_option(std::string_view name, std::string_view defaults, std::string_view help,
                     Words choices);
Option real_option(std::string_view name, std::string_view defaults, std::string_view help);
// A whole number, 0 by default.
Option count_option(std::string_view name, std::string_view help);

Option axis_option(std::string_view defaults, std::string_view help);
// Counted from the start. Throws Skip if the shape has no such axis.
int read_axis(const Settings &settings, const Dims &dims);

Option batch_size_option();
Dims with_batch_size(const Settings &settings, Dims dims);

Option direction_option();
bool is_backward(const Settings &settings);

Option in_place_option();
// With that option, puts the first output over this input. Throws Skip if the two differ.
void overwrite_if_in_place(const Settings &settings, Problem &problem, int input);

// One value for each of up to `count` tensors, with colons between them.
Option types_option(std::string_view name, size_t count, std::string_view help);
Option tags_option(std::string_view name, size_t count, std::string_view help,
                   std::string_view defaults = "abx");
Option reals_option(std::string_view name, size_t count, std::string_view defaults,
                    std::string_view help);

// The tensor at `position` of such values. Where they stop short or say `any`, it follows `model`.
// Throws Skip for a type that Lanewise lacks.
TensorSpec tensor_at(size_t position, const std::string &types, const std::string &tags,
                     const TensorSpec &model);
// One tensor for each shape, from --sdt and --stag. What those leave out follows the first.
std::vector<TensorSpec> sources_of(const Settings &settings, const std::vector<Dims> &shapes);
TensorSpec row_major(const Dims &dims);
// The shape of a tensor that broadcasts to src. As in oneDNN, a short one is padded on the right.
Dims reduced_dims(const Dims &src, Dims dims, std::string_view tensor_name);

// For an attribute that Lanewise lacks, so that a case which sets it is skipped.
Option attribute_option(std::string_view name);
void skip_if_set(const Settings &settings, std::string_view attribute);

} // namespace benchdnn
