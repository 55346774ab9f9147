// Where an input runs along another axis than the output, square tiles are transposed in registers.
#include "plan/strategies.h"

namespace lanewise::plan {
namespace {

/// A longer row of tiles would push its transposed input's half-read lines and pages out of reach.
constexpr int64_t longest_tiled_row = 256;
/// The interpreter's vectors are too long for a tile of them to pay.
constexpr int most_tile_lanes = 16;

/// How an operand lies in tiles over the first axis and the axis `across`, if it can.
std::optional<Access> access_in_tiles(const Box &box, size_t operand, size_t across) {
    const int64_t along = box.axes[0].strides[operand], down = box.axes[across].strides[operand];
    const Operand &tensor = box.operands[operand];
    if (tensor.role == Role::sum) return std::nullopt;
    if (box.is_contiguous(operand)) return Access::tile_rows;
    if (tensor.role == Role::output) return std::nullopt;
    if (down == size_of(tensor.type)) return Access::tile_columns;
    return along == 0 && down == 0 ? std::optional(Access::per_row) : std::nullopt;
}

} // namespace

bool PhaseBuilder::add_tiles(Box &box, const Work &work) {
    const int64_t side = lanes(work);
    if (side > most_tile_lanes || box.axes[0].extent < side) return false;
    size_t across = 0;
    for (size_t k = 0; k < box.operands.size() && across == 0; ++k) {
        if (box.axes[0].strides[k] == 0 || box.is_contiguous(k)) continue;
        for (size_t axis = 1; axis < box.axes.size(); ++axis)
            if (box.axes[axis].strides[k] == size_of(box.operands[k].type) &&
                box.axes[axis].extent >= side)
                across = axis;
    }
    if (across == 0) return false;
    InplaceVector<Access, max_operands> accesses;
    for (size_t k = 0; k < box.operands.size(); ++k) {
        const std::optional<Access> access = access_in_tiles(box, k, across);
        if (!access) return false;
        accesses.push_back(*access);
    }

    const int64_t row = std::min(box.axes[0].extent / side * side, longest_tiled_row);
    if (const int64_t count = box.axes[0].extent % row; count > 0)
        add_left_over(box, 0, count, work);
    if (const int64_t count = box.axes[across].extent % side; count > 0)
        add_left_over(box, across, count, work);

    // A kernel's row is a row of tiles, and its stride is the one between the vectors of a tile.
    const Axis along = box.axes[0], down = box.axes[across];
    Axis tiles{{row * side}}, tile_rows{{down.extent / side}}, cuts{{along.extent / row}};
    for (size_t k = 0; k < box.operands.size(); ++k) {
        tiles.strides[k] = (accesses[k] == Access::tile_rows ? down : along).strides[k];
        tile_rows.strides[k] = down.strides[k] * side;
        cuts.strides[k] = along.strides[k] * row;
    }
    box.axes.erase(across);
    box.axes[0] = tiles;
    box.axes.insert(1, tile_rows);
    box.axes.insert(2, cuts);
    if (cuts.extent == 1) box.axes.erase(2);
    if (tile_rows.extent == 1) box.axes.erase(1);

    KernelSpec &kernel = add_phase(box, work).kernel;
    kernel.block = uint8_t(side);
    for (size_t k = 0; k < box.operands.size(); ++k) kernel.operands[k].access = accesses[k];
    return true;
}

} // namespace lanewise::plan
