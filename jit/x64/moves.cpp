#include "jit/x64/assembler.h"

#include <bit>

namespace lanewise::jit::x64 {

using Xbyak::Xmm;
using Xbyak::Ymm;

namespace {

Xmm low_128(const Xmm &reg) { return Xmm(reg.getIdx()); }

} // namespace

void Assembler::emit_move(const Instruction &move) {
    const Location to = move.result, from = move.operands[0];
    if (from.kind == Location::stream || to.kind == Location::stream)
        return move_stream(move, from.kind == Location::stream);
    if (to.kind == Location::mask_register)
        return from.is_register() ? kmovw(mask(to), mask(from)) : kmovw(mask(to), address(from));
    if (from.kind == Location::mask_register) return kmovw(address(to), mask(from));
    if (!to.is_register()) return vmovaps(address(to), vector(from, move.type));
    with_operand(from, move.type,
                 [&](const Operand &value) { vmovaps(vector(to, move.type), value); });
}

/// The move's type is the stream's, or twice as wide where two vectors of halves share a store.
void Assembler::move_stream(const Instruction &move, bool is_load) {
    const Location stream = is_load ? move.operands[0] : move.result;
    const Xmm reg = vector(is_load ? move.result : move.operands[0], move.type);
    const Xmm temporary(move.temporary.index);
    const Stream &shape = program_.streams[stream.index];
    const Access access = shape.access;
    const int size = size_of(shape.type);
    if (access == Access::strided)
        return is_load ? load_strided(reg, stream, temporary)
                       : store_strided(stream, reg, temporary);
    if (access == Access::per_step || access >= Access::per_row)
        return is_load ? broadcast(size, reg, address(stream))
                       : extract(size, address(stream), low_128(reg), 0);

    const int filled = shape.filled_lanes(stream.vector, program_.lanes);
    const int bytes = filled * size_of(move.type);
    Lanes lanes{0, filled};
    if (in_tail_ && access == Access::contiguous) lanes = {shape.width, stream.vector};
    if (in_tail_ && access == Access::planar) lanes = {1, 0};
    const bool is_plain = lanes.is_constant() && bytes >= 4 && std::has_single_bit(unsigned(bytes));
    if (!is_plain) activate(lanes);
    const Address memory = address(stream);

    Label past_the_row;
    if (in_tail_ && access == Access::tile) {
        count_lanes({1, 0});
        cmp(count.cvt32(), stream.vector);
        jle(past_the_row, T_SHORT);
    }
    if (is_plain && !is_load && cursors_[stream.index].stream == program_.uncached_stream &&
        bytes >= 16)
        vmovntps(memory, vector(reg.getIdx(), bytes));
    else if (is_plain)
        move_bytes(bytes, memory, reg, is_load);
    else if (has_masks())
        move_masked(size, memory, vector(reg.getIdx(), bytes), is_load);
    else
        move_pieces(lanes, shape.type, memory, reg, temporary, is_load);
    L(past_the_row);
}

void Assembler::move_bytes(int bytes, const Address &memory, const Xmm &reg, bool is_load) {
    const Xmm part = vector(reg.getIdx(), bytes);
    if (bytes == 4) return is_load ? vmovd(part, memory) : vmovd(memory, part);
    if (bytes == 8) return is_load ? vmovq(part, memory) : vmovq(memory, part);
    return is_load ? vmovups(part, memory) : vmovups(memory, part);
}

void Assembler::move_masked(int size, const Address &memory, const Xmm &reg, bool is_load) {
    const auto move = [&](const auto &to, const auto &from) {
        if (size <= 2) return size == 1 ? vmovdqu8(to, from) : vmovdqu16(to, from);
        return size == 4 ? vmovdqu32(to, from) : vmovdqu64(to, from);
    };
    if (is_load)
        move(reg | lane_mask | T_z, memory);
    else
        move(memory | lane_mask, reg);
}

void Assembler::broadcast(int bytes, const Xmm &to, const Address &from) {
    if (bytes <= 2) return bytes == 1 ? vpbroadcastb(to, from) : vpbroadcastw(to, from);
    return bytes == 4 ? vbroadcastss(to, from) : vpbroadcastq(to, from);
}

void Assembler::insert(int bytes, const Xmm &to, const Address &from, int index) {
    if (bytes <= 2) return bytes == 1 ? vpinsrb(to, to, from, index) : vpinsrw(to, to, from, index);
    if (index == 0) return bytes == 4 ? vpinsrd(to, to, from, 0) : vpinsrq(to, to, from, 0);
    return bytes == 4 ? vinsertps(to, to, from, index << 4) : vmovhps(to, to, from);
}

void Assembler::extract(int bytes, const Address &to, const Xmm &from, int index) {
    if (bytes <= 2) return bytes == 1 ? vpextrb(to, from, index) : vpextrw(to, from, index);
    if (index == 0) return bytes == 4 ? vmovss(to, from) : vmovsd(to, from);
    return bytes == 4 ? vextractps(to, from, index) : vmovhps(to, from);
}

/// AVX2 has no masked moves of narrow lanes, its masked store is microcoded on AMD, and under QEMU
/// its masked load faults on inactive lanes. So it moves one power-of-two piece for each set bit of
/// the count. All rows take the same branches.
void Assembler::move_pieces(Lanes lanes, Type type, const Address &memory, const Xmm &reg,
                            const Xmm &temporary, bool is_load) {
    const int size = size_of(type), whole = bytes_of(type);
    Label done;
    if (lanes.width > 1) {
        Label partly;
        cmp(count.cvt32(), program_.lanes);
        jne(partly, T_SHORT);
        move_bytes(whole, memory, reg, is_load);
        jmp(done);
        L(partly);
    }
    lea(fresh_scratch(), memory);
    if (is_load) {
        lea(scratch, ptr[lanes.is_constant() ? scratch + size_t(lanes.vector) * size
                                             : scratch + count * size]);
        vpxor(low_128(reg), low_128(reg), low_128(reg));
    } else {
        vmovaps(temporary, low_128(reg));
    }
    // Loads go from the last piece back to the first, and stores the other way.
    for (int up = size; up < whole; up *= 2) {
        const int bytes = is_load ? up : whole / 2 * size / up;
        if (lanes.is_constant() && (lanes.vector & bytes / size) == 0) continue;
        const bool is_smallest =
            bytes / size == (lanes.is_constant() ? lanes.vector & -lanes.vector : 1);
        Label absent;
        if (!lanes.is_constant()) {
            test(count.cvt8(), bytes / size);
            jz(absent, T_SHORT);
        }
        is_load ? load_piece(bytes, reg, is_smallest)
                : store_piece(bytes, reg, temporary, is_smallest);
        L(absent);
    }
    L(done);
}

/// Pushes the earlier pieces up.
void Assembler::load_piece(int bytes, const Xmm &to, bool is_first) {
    const Xmm low = low_128(to);
    sub(scratch, bytes);
    if (bytes == 16) {
        const Ymm whole(to.getIdx());
        vinsertf128(whole, whole, low, 1);
        return vinsertf128(whole, whole, ptr[scratch], 0);
    }
    if (!is_first) vpslldq(low, low, bytes);
    insert(bytes, low, ptr[scratch], 0);
}

/// `temporary` starts with what is left to store.
void Assembler::store_piece(int bytes, const Xmm &from, const Xmm &temporary, bool is_last) {
    bytes == 16 ? vmovups(ptr[scratch], temporary) : extract(bytes, ptr[scratch], temporary, 0);
    if (is_last) return;
    bytes == 16 ? vextractf128(temporary, Ymm(from.getIdx()), 1)
                : vpsrldq(temporary, temporary, bytes);
    add(scratch, bytes);
}

// Strided lanes move through 128-bit quarters. Unlike the gather instructions, that serves every
// element size and any 64-bit stride.

/// The lanes past the end of a row repeat its last element.
void Assembler::load_strided(const Xmm &to, Location from, const Xmm &temporary) {
    const int size = size_of(program_.streams[from.index].type), per_quarter = 16 / size;
    if (in_tail_) count_lanes({1, 0});
    point_at(from.index, from.copy * program_.lanes, true);
    fresh_scratch();
    for (int lane = 0; lane < program_.lanes; ++lane) {
        const int quarter = lane / per_quarter, index = lane % per_quarter;
        const Xmm part = quarter == 0 ? low_128(to) : temporary;
        if (lane > 0) {
            Label inactive;
            if (in_tail_) {
                cmp(count.cvt32(), lane);
                jle(inactive, T_SHORT);
            }
            add(scratch, lane_step(from.index));
            if (in_tail_) L(inactive);
        }
        if (index == 0) vxorps(part, part, part);
        insert(size, part, ptr[scratch], index);
        if (quarter == 0 || index + 1 < per_quarter) continue;
        const auto &whole = static_cast<const Ymm &>(to);
        has_masks() ? vinsertf32x4(whole, whole, part, quarter)
                    : vinsertf128(whole, whole, part, 1);
    }
}

void Assembler::store_strided(Location to, const Xmm &from, const Xmm &temporary) {
    const int size = size_of(program_.streams[to.index].type), per_quarter = 16 / size;
    Label done;
    if (in_tail_) count_lanes({1, 0});
    point_at(to.index, to.copy * program_.lanes, true);
    fresh_scratch();
    for (int lane = 0; lane < program_.lanes; ++lane) {
        const int quarter = lane / per_quarter, index = lane % per_quarter;
        if (lane > 0 && in_tail_) {
            cmp(count.cvt32(), lane);
            jle(done);
        }
        if (lane > 0) add(scratch, lane_step(to.index));
        if (quarter > 0 && index == 0) {
            const auto &whole = static_cast<const Ymm &>(from);
            has_masks() ? vextractf32x4(temporary, whole, quarter)
                        : vextractf128(temporary, whole, 1);
        }
        extract(size, ptr[scratch], quarter == 0 ? low_128(from) : temporary, index);
    }
    L(done);
}

} // namespace lanewise::jit::x64
