// The small pieces of benchdnn's syntax. Each parser throws UsageError.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace benchdnn {

// A mistake on the command line or in a batch file.
struct UsageError : std::runtime_error {
    using runtime_error::runtime_error;
};

using Words = std::vector<std::string>;
using Dims = std::vector<int64_t>;

// Keeps empty items, so the result is never empty.
Words split(std::string_view text, char separator);

// The position of `name` among `choices`, in either letter case.
size_t parse_choice(std::string_view name, const Words &choices);
int64_t parse_integer(std::string_view text, int64_t min, int64_t max);
double parse_real(std::string_view text);

// "8x64x7:1x64x1", with an optional name at the end: _n"conv1".
struct Shapes {
    std::vector<Dims> dims;
    std::string name;
};
Shapes parse_shapes(std::string_view text);

} // namespace benchdnn
