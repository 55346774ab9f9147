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

Option direction_option();
bool is_backward(const Settings &settings);

Option in_place_option();
// With that option, puts the first output over this input. Throws Skip if the two differ.
void overwrite_if_in_place(const Settings &settings, Problem &problem, int input);

// One value for each of up to `count` tensors, with colons between them.
Option types_option(std::string_view name, size_t count, std::string_view help);
Option tags_option(std::string_view name, size_t count, std::string_view help,
                   std::string_view defaults = "abx");

// The tensor at `position` of such values. Where they stop short or say `any`, it follows `model`.
// Throws Skip for a type that Lanewise lacks.
TensorSpec tensor_at(size_t position, const std::string &types, const std::string &tags,
                     const TensorSpec &model);
TensorSpec row_major(const Dims &dims);

// Lanewise has no attributes, so a case that sets one is skipped.
Option attribute_option(std::string_view name);
void skip_if_set(const Settings &settings, std::string_view attribute);

} // namespace benchdnn
