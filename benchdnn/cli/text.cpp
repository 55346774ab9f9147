#include "cli/text.hpp"

#include <fmt/format.h>
#include <lanewise/lanewise.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace benchdnn {
namespace {

template <class Number>
bool parse_whole(std::string_view text, Number &number) {
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && stop == text.data() + text.size();
}

Dims parse_dims(std::string_view text) {
    Dims dims;
    for (const std::string &size : split(text, 'x'))
        if (!parse_whole(size, dims.emplace_back()) || dims.back() < 0)
            throw UsageError(fmt::format("'{}' is not a shape such as 8x64x56x56", text));
    if (dims.size() > LW_MAX_RANK)
        throw UsageError(fmt::format("a shape has at most {} axes", LW_MAX_RANK));
    return dims;
}

} // namespace

Words split(std::string_view text, char separator) {
    Words items(1);
    for (const char letter : text) {
        if (letter == separator)
            items.emplace_back();
        else
            items.back() += letter;
    }
    return items;
}

size_t parse_choice(std::string_view name, const Words &choices) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    for (size_t i = 0; i < choices.size(); ++i)
        if (std::ranges::equal(name, choices[i], {}, lower, lower)) return i;
    throw UsageError(fmt::format("'{}' is not one of: {}", name, fmt::join(choices, ", ")));
}

int64_t parse_integer(std::string_view text, int64_t min, int64_t max) {
    int64_t number = 0;
    if (parse_whole(text, number) && min <= number && number <= max) return number;
    throw UsageError(fmt::format("'{}' is not an integer from {} to {}", text, min, max));
}

double parse_real(std::string_view text) {
    double number = 0;
    if (parse_whole(text, number)) return number;
    throw UsageError(fmt::format("'{}' is not a number", text));
}

Shapes parse_shapes(std::string_view text) {
    Shapes shapes;
    if (const size_t mark = text.find('n'); mark != std::string_view::npos && mark > 0) {
        shapes.name = text.substr(mark + 1);
        // A shell takes the quotes away, but then the name must not read as more of the shape.
        if (text[mark - 1] != '_' &&
            shapes.name.find_first_not_of("0123456789x:") == std::string::npos)
            throw UsageError(fmt::format("'{}' is not a shape; a name follows _n", text));
        std::erase(shapes.name, '"');
        text = text.substr(0, text[mark - 1] == '_' ? mark - 1 : mark);
    }
    for (const std::string &shape : split(text, ':')) shapes.dims.push_back(parse_dims(shape));
    return shapes;
}

} // namespace benchdnn
