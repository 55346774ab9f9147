// Where a move goes, and which lanes it touches. Pointers stand still along a row, so any body can
// be left, redone or interleaved without moving them back.
#include "jit/x64/assembler.h"

#include <bit>
#include <utility>

namespace lanewise::jit::x64 {

Xbyak::Address Assembler::address(Location location) {
    const size_t offset = size_t(location.index) * target_.vector_bytes;
    if (location.kind == Location::slot) return ptr[rsp + offset];
    if (location.kind == Location::constant) return pooled(getCode() + offset);
    return ptr[stream_address(location)];
}

Xbyak::RegExp Assembler::stream_address(Location location) {
    const auto [type, access, width] = program_.streams[location.index];
    const int stream = location.index, size = size_of(type);
    const size_t vector_bytes = bytes_of(type), within = location.vector * vector_bytes;
    const int ahead = location.copy * program_.step();
    switch (access) {
    case Access::contiguous:
    case Access::block:
        return column_address(stream, width * size) + size_t(ahead) * width * size + within;
    case Access::planar:
        return point_at(stream, location.vector, false) + column * size + size_t(ahead) * size;
    case Access::tile: return point_at(stream, ahead + location.vector, true);
    case Access::panel:
    case Access::per_step: return point_at(stream, ahead, true) + within;
    case Access::repeated: return pointer(stream) + within;
    default: return point_at(stream, location.vector, false);
    }
}

/// For columns of `bytes` that lie back to back. Streams of one size share their offset.
Xbyak::RegExp Assembler::column_address(int stream, int bytes) {
    if (bytes <= 8 && std::has_single_bit(unsigned(bytes))) return pointer(stream) + column * bytes;
    const bool has_register = stream < int(pointer_registers.size());
    const std::pair wanted = has_register ? std::pair(no_stream, bytes) : std::pair(stream, 0);
    if (std::exchange(pointed_at_, wanted) != wanted) {
        imul(scratch, column, bytes);
        if (!has_register) add_pointer(stream);
    }
    return has_register ? pointer_registers[stream] + scratch : Xbyak::RegExp(scratch);
}

/// A pointer without a register of its own comes through `scratch`.
Xbyak::Reg64 Assembler::pointer(int stream) {
    const int registers = int(pointer_registers.size());
    if (stream < registers) return pointer_registers[stream];
    mov(fresh_scratch(), frame(first_pointer + stream - registers));
    return scratch;
}

/// The stream's pointer, moved by some strides, and by one more for each column so far.
Xbyak::Reg64 Assembler::point_at(int stream, int strides, bool from_column) {
    if (strides == 0 && !from_column) return pointer(stream);
    const auto previous = std::exchange(pointed_at_, std::pair(stream, strides));
    if (previous == pointed_at_) return scratch;
    if (previous == std::pair(stream, strides - 1)) {
        add(scratch, lane_step(stream));
        return scratch;
    }
    if (from_column) {
        lea(scratch, ptr[column + size_t(strides)]);
        imul(scratch, lane_step(stream));
    } else {
        imul(scratch, lane_step(stream), strides);
    }
    add_pointer(stream);
    return scratch;
}

/// To `scratch`.
void Assembler::add_pointer(int stream) {
    const int registers = int(pointer_registers.size());
    if (stream < registers)
        add(scratch, pointer_registers[stream]);
    else
        add(scratch, frame(first_pointer + stream - registers));
}

void Assembler::activate(Lanes lanes) {
    if (!has_masks() && !lanes.is_constant()) count_lanes(lanes);
    if (!has_masks() || std::exchange(masked_, lanes) == lanes) return;
    if (lanes.width > 1) {
        // For all vectors of the step, `count` points into the table of masks.
        if (const Lanes all{lanes.width, -1}; std::exchange(counted_, all) != all) {
            mov(count, length);
            sub(count, column);
            imul(count, count, lanes.width * sizeof(uint16_t));
            lea(fresh_scratch(), pooled(empty_mask_));
            add(count, scratch);
        }
        return kmovw(lane_mask,
                     ptr[count - size_t(lanes.vector) * program_.lanes * sizeof(uint16_t)]);
    }
    const Xbyak::Reg32 bits = fresh_scratch().cvt32();
    if (lanes.is_constant()) {
        mov(bits, (1U << lanes.vector) - 1);
    } else {
        count_lanes(lanes);
        xor_(bits, bits);
        bts(bits, count.cvt32());
        dec(bits);
    }
    kmovw(lane_mask, bits);
}

void Assembler::count_lanes(Lanes lanes) {
    if (std::exchange(counted_, lanes) == lanes) return;
    mov(count, length);
    sub(count, column);
    if (lanes.width == 1) return;
    const Xbyak::Reg32 active = count.cvt32(), bound = fresh_scratch().cvt32();
    imul(active, active, lanes.width);
    xor_(bound, bound);
    sub(active, lanes.vector * program_.lanes);
    cmovs(active, bound);
    mov(bound, program_.lanes);
    cmp(active, bound);
    cmovg(active, bound);
}

} // namespace lanewise::jit::x64
