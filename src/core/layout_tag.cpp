#include "core/layout_tag.h"

#include "core/error.h"
#include "core/inplace_vector.h"

#include <charconv>
#include <utility>

namespace lanewise {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
char lower(char letter) { return is_capital(letter) ? char(letter - 'A' + 'a') : letter; }

/// The letters of a tag's axes, in the order of the dims; empty if no convention has them all.
std::string axis_names(std::string_view letters, int rank) {
    const auto all_within = [&](std::string_view alphabet) {
        return std::ranges::all_of(letters, [&](char letter) {
            return alphabet.find(lower(letter)) != std::string_view::npos;
        });
    };
    std::string positional = std::string("abcdefghijkl").substr(0, rank);
    if (all_within(positional + 'x')) return positional;
    // Activations, weights, sequences, then the states and weights of recurrent layers.
    for (std::string_view roles : {"ncdhw", "goidhw", "tnc", "ldnc", "ldigo"}) {
        if (!all_within(roles)) continue;
        std::string names;
        std::ranges::copy_if(roles, std::back_inserter(names), [&](char role) {
            return std::ranges::find(letters, role, lower) != letters.end();
        });
        return int(names.size()) == rank ? names : "";
    }
    return "";
}

} // namespace

void apply_tag(TensorDesc &desc, std::string_view tag) {
    const auto refuse = [&](std::string_view reason) {
        invalid("tag \"{:.64}\" for rank {}: {}", tag, desc.rank, reason);
    };
    const std::string_view letters = tag.substr(0, tag.find_first_of("0123456789"));
    // "abx" and "axb" serve every rank, so they may name axes that a low rank lacks.
    const bool has_rest = letters.find('x') != std::string_view::npos;
    const std::string names = axis_names(letters, has_rest ? std::max(desc.rank, 2) : desc.rank);

    InplaceVector<int, max_rank> order;
    size_t rest_position = 0;
    std::array<bool, max_rank> is_named{}, is_blocked{};
    if (std::ranges::count(letters, 'x') > 1) refuse("x may appear once");
    for (char letter : letters) {
        const size_t axis = names.find(lower(letter));
        if (letter == 'x') {
            rest_position = order.size();
            continue;
        }
        if (axis == std::string::npos) refuse("its letters do not name the axes of that rank");
        if (std::exchange(is_named[axis], true))
            refuse(fmt::format("{} appears twice", lower(letter)));
        is_blocked[axis] = is_capital(letter);
        if (int(axis) < desc.rank) order.push_back(int(axis));
    }
    for (int axis = 0; has_rest && axis < desc.rank; ++axis)
        if (!is_named[axis]) order.insert(rest_position++, axis);
    if (int(order.size()) != desc.rank) refuse("it must name every axis, or use x for the rest");

    std::array<bool, max_rank> has_block{};
    const char *const end = tag.data() + tag.size();
    for (const char *next = tag.data() + letters.size(); next != end; ++desc.block_count) {
        int64_t size = 0;
        const auto [letter, error] = std::from_chars(next, end, size);
        if (error != std::errc{} || size < 1 || letter == end)
            refuse("a block is a positive size and a letter, such as 16b");
        const size_t axis = names.find(*letter);
        if (axis != std::string::npos && axis >= size_t(desc.rank))
            refuse(fmt::format("block {}{} is on an axis that this rank lacks", size, *letter));
        if (axis == std::string::npos || !is_blocked[axis])
            refuse(fmt::format("block {}{} needs its axis in capitals before it", size, *letter));
        if (desc.block_count == max_rank) refuse("it has too many blocks");
        has_block[axis] = true;
        desc.block_axes[desc.block_count] = int(axis);
        desc.block_sizes[desc.block_count] = size;
        next = letter + 1;
    }
    if (has_block != is_blocked)
        refuse("an axis in capitals needs a block, such as 16b; write the others in lower case");
    set_dense_strides(desc, order);
}

} // namespace lanewise
