// Carries out a Pattern: short rows become long ones, with stand-ins for what repeats.
#include "plan/patterns.h"
#include "core/integers.h"
#include "plan/strategies.h"

namespace lanewise::plan {

void PhaseBuilder::add_pattern(Box &box, const Pattern &pattern, const Work &work) {
    // The last row cannot be ragged where a stretched input is read in whole vectors, or where
    // partial results would be folded as whole rows.
    const bool stretches = pattern.stretches();
    const int result = find(box.operands, Role::result);
    const bool is_never_ragged =
        stretches || (result >= 0 && pattern.kinds[result] == Pattern::flat);
    if (const int64_t count = box.axes[pattern.axes].extent % pattern.repeats;
        is_never_ragged && count > 0)
        add_left_over(box, pattern.axes, count, work);

    // The repeat axis becomes the repeats within a row, and then the rows.
    const size_t row_axes = pattern.axes + 1;
    Axis rows = box.axes[pattern.axes];
    const int64_t left_over = rows.extent % pattern.repeats;
    rows.extent = ceil_div(rows.extent, pattern.repeats);
    rows.is_ragged = left_over > 0;
    for (int64_t &stride : rows.strides) stride *= pattern.repeats;
    box.axes[pattern.axes].extent = pattern.repeats;
    box.axes.insert(row_axes, rows);

    const auto &kinds = pattern.kinds;
    NextBox fold;
    for (size_t operand = 0; operand < box.operands.size(); ++operand) {
        box.operands[operand].is_stretched = kinds[operand] == Pattern::stretched;
        if (kinds[operand] != Pattern::periodic) continue;
        const DataType type = work.keeps_bits ? box.operands[operand].type : work.compute_type;
        NextBox link = stand_in(box, operand, type, [&](size_t axis) {
            return axis < row_axes || box.axes[axis].strides[operand] != 0;
        });
        if (box.operands[operand].role == Role::result)
            fold = std::move(link);
        else
            add(*link, {.compute_type = work.compute_type});
    }

    for (size_t k = 1; k < row_axes; ++k) box.axes[0].extent *= box.axes[k].extent;
    box.last_length = box.axes[0].extent / pattern.repeats * left_over;
    box.axes.erase(1, rows.extent == 1 ? row_axes : row_axes - 1);
    if (stretches) {
        box.axes[0].strides[box.operands.size()] = sizeof(uint32_t);
        box.operands.push_back({lane_table(pattern.repeats, box.axes[0].extent / pattern.repeats),
                                LW_F32, Role::lanes});
        add_phase(box, work);
        return;
    }
    add_rows(box, work);
    add_fold(fold, work);
}

/// Each lane's number, `stretch` times over.
Place PhaseBuilder::lane_table(int64_t lanes, int64_t stretch) {
    const size_t first = plan_.tables.size();
    plan_.tables.resize(first +
                        ceil_div(lanes * stretch * int64_t{sizeof(uint32_t)}, sizeof(TableLine)));
    auto *words = reinterpret_cast<uint32_t *>(&plan_.tables[first]);
    for (uint32_t lane = 0; lane < lanes; ++lane) words = std::fill_n(words, stretch, lane);
    return {table_buffer, int64_t(first * sizeof(TableLine))};
}

} // namespace lanewise::plan
