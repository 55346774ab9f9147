#pragma once

#include <istream>
#include <string>
#include <vector>

namespace benchdnn {

struct Token {
    std::string text;
    int line; // Where it starts, from 1.

    bool operator==(const Token &) const = default;
};

// The words of a batch file, without comments, and with lists continued by `\` joined up.
std::vector<Token> read_tokens(std::istream &file);

} // namespace benchdnn
