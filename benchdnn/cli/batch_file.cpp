#include "cli/batch_file.hpp"

#include "cli/text.hpp"

#include <fmt/core.h>

#include <sstream>
#include <string_view>

namespace benchdnn {

namespace {

bool is_unfinished(std::string_view word) { return word.find_last_of(",=+:") == word.size() - 1; }

} // namespace

std::vector<Token> read_tokens(std::istream &file) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::vector<Token> tokens;
    bool continued = false;
    std::string line;
    for (int number = 1; std::getline(file, line); ++number) {
        if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
        line.erase(line.find_last_not_of('\r') + 1);
        if (line.find('\r') != std::string::npos)
            throw UsageError(
                fmt::format("line {} holds a carriage return; end lines with LF or CRLF", number));
        std::istringstream words(line.substr(0, line.find('#')));
        for (std::string word; words >> word;) {
            const bool has_backslash = word.ends_with('\\');
            if (has_backslash) word.pop_back();
            if (!word.empty()) {
                if (!continued || word.starts_with("--")) tokens.push_back({"", number});
                tokens.back().text += word;
            }
            // A backslash joins only an unfinished list: two shapes must stay two.
            continued = has_backslash && !tokens.empty() && is_unfinished(tokens.back().text);
        }
    }
    return tokens;
}

} // namespace benchdnn
