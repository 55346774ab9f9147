#include "cli/batch_file.hpp"

#include <sstream>
#include <string_view>

namespace benchdnn {

std::vector<Token> read_tokens(std::istream &file) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::vector<Token> tokens;
    bool continued = false;
    std::string line;
    for (int number = 1; std::getline(file, line); ++number) {
        if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
        std::istringstream words(line);
        for (std::string word; words >> word && !word.starts_with('#');) {
            // A backslash on its own joins only an unfinished list: two shapes must stay two.
            if (word == "\\") {
                continued = !tokens.empty() && tokens.back().text.ends_with(',');
                continue;
            }
            if (!continued || word.starts_with("--")) tokens.push_back({"", number});
            continued = word.ends_with('\\');
            tokens.back().text += word.substr(0, word.size() - (continued ? 1 : 0));
        }
    }
    return tokens;
}

} // namespace benchdnn
