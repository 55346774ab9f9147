// One pass moves whole quarters, until each quarter of the vectors holds a matrix of its own. A
// second transposes those all at once. Either makes a vector in up to three shuffles, and where the
// number of columns is even, two vectors share the first two. No index vectors are needed.
#include "jit/ir/transpose.h"

namespace lanewise::jit {
namespace {

/// A level's units lie in groups of two or four, within which it can shuffle.
struct Level {
    Opcode opcode;
    int group;
};

struct Unit {
    Value vector;
    int index;
};

Value shuffle(const Level &level, Value low, Value high, std::array<int, 4> units) {
    // An f64 is two words.
    if (level.opcode == Opcode::shuffle_words && level.group == 2)
        units = {2 * units[0], 2 * units[0] + 1, 2 * units[1], 2 * units[1] + 1};
    return low.builder->emit(level.opcode, low.type(), {low, high},
                             units[0] | units[1] << 2 | units[2] << 4 | units[3] << 6);
}

/// Brings two of four units into one vector, each with its neighbour, which another may need.
void join(const Level &level, Unit &a, Unit &b) {
    if (a.vector.id == b.vector.id) return;
    const Value both =
        shuffle(level, a.vector, b.vector, {a.index & 2, a.index | 1, b.index & 2, b.index | 1});
    a = {both, a.index & 1};
    b = {both, 2 + (b.index & 1)};
}

Vectors transpose(const Level &level, const Vectors &from, bool is_to_columns) {
    const int count = int(from.size()), group = level.group;
    Vectors to;
    for (int vector = 0; vector < count; ++vector) {
        std::array<Unit, 4> units{};
        for (int k = 0; k < group; ++k) {
            const int in_rows = is_to_columns ? k * count + vector : vector * group + k;
            units[k] = is_to_columns ? Unit{from[in_rows / group], in_rows % group}
                                     : Unit{from[in_rows % count], in_rows / count};
        }
        if (group == 4) {
            join(level, units[0], units[1]);
            join(level, units[2], units[3]);
        }
        to.push_back(shuffle(level, units[0].vector, units[group - 1].vector,
                             {units[0].index, units[1].index, units[2].index, units[3].index}));
    }
    return to;
}

Level quarters(Value like) { return {Opcode::shuffle_quarters, like.target().vector_bytes / 16}; }
Level words(Value like) { return {Opcode::shuffle_words, 16 / size_of(like.type())}; }

} // namespace

Vectors to_columns(const Vectors &rows) {
    if (rows.size() == 1) return rows;
    return transpose(words(rows[0]), transpose(quarters(rows[0]), rows, true), true);
}

Vectors to_rows(const Vectors &columns) {
    if (columns.size() == 1) return columns;
    return transpose(quarters(columns[0]), transpose(words(columns[0]), columns, false), false);
}

} // namespace lanewise::jit
