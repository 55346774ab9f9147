#include "jit/x64/assembler.h"

#include <bit>
#include <utility>

namespace lanewise::jit::x64 {

using Xbyak::Xmm;
using Xbyak::Ymm;

namespace {

Xmm low_128(const Xmm &reg) { return Xmm(reg.getIdx()); }

} // namespace

/// A pointer without a register of its own comes through `scratch`.
Xbyak::Reg64 Assembler::pointer(int stream) {
    const int registers = int(pointer_registers.size());
    if (stream < registers) return pointer_registers[stream];
    mov(scratch, frame(first_pointer + stream - registers));
    return scratch;
}

Xbyak::Address Assembler::address(Location location) {
    const size_t offset = size_t(location.index) * target_.vector_bytes;
    if (location.kind == Location::slot) return ptr[rsp + offset];
    if (location.kind == Location::constant) return pooled(getCode() + offset);
    const auto [type, access] = program_.streams[location.index];
    if (access == Access::per_block) {
        mov(scratch, column);
        shr(scratch, std::countr_zero(unsigned(step_)));
        shl(scratch, std::countr_zero(unsigned(size_of(type))));
        add_pointer(location.index);
        return ptr[scratch + size_t(location.vector * program_.lanes / step_) * size_of(type)];
    }
    if (access == Access::tile_rows || access == Access::tile_columns)
        return tile_address(location);
    const Xbyak::RegExp vectors =
        pointer(location.index) + size_t(location.vector) * bytes_of(type);
    return ptr[access == Access::contiguous ? vectors + column * size_of(type) : vectors];
}

Xbyak::Address Assembler::tile_address(Location location) {
    const auto [type, access] = program_.streams[location.index];
    const int side = program_.lanes, within = location.vector % side;
    const bool is_row = access == Access::tile_rows;
    const Location previous = std::exchange(tile_vector_, location);
    if (previous && previous.index == location.index && previous.vector + 1 == location.vector &&
        within > 0) {
        add(scratch, lane_step(location.index));
    } else if (is_row) {
        // Scaled to share the shift of `column`, which counts the elements of whole tiles.
        imul(scratch, lane_step(location.index), within * side);
        lea(scratch, ptr[scratch + column * size_of(type)]);
        sar(scratch, std::countr_zero(unsigned(side)));
        add_pointer(location.index);
    } else {
        mov(scratch, column);
        shr(scratch, std::countr_zero(unsigned(side)));
        add(scratch, location.vector);
        imul(scratch, lane_step(location.index));
        add_pointer(location.index);
    }
    return ptr[scratch + (is_row ? size_t(location.vector - within) * size_of(type) : 0)];
}

/// To `scratch`.
void Assembler::add_pointer(int stream) {
    const int registers = int(pointer_registers.size());
    if (stream < registers)
        add(scratch, pointer_registers[stream]);
    else
        add(scratch, frame(first_pointer + stream - registers));
}

void Assembler::emit_move(const Instruction &move) {
    const Location to = move.result, from = move.operands[0];
    if (from.kind == Location::stream) return emit_load(move);
    if (to.kind == Location::stream) return emit_store(move);
    if (to.kind == Location::mask_register) return kmovw(mask(to), address(from));
    if (from.kind == Location::mask_register) return kmovw(address(to), mask(from));
    if (!to.is_register()) return vmovaps(address(to), vector(from, move.type));
    with_operand(from, move.type,
                 [&](const Operand &value) { vmovaps(vector(to, move.type), value); });
}

void Assembler::emit_load(const Instruction &move) {
    const Location from = move.operands[0];
    const Xmm to = vector(move.result, move.type);
    switch (program_.streams[from.index].access) {
    case Access::contiguous:
        if (in_tail_ && !has_masks()) return load_pieces(to, from.index);
        if (in_tail_) return masked_move(move.type, to | tail_mask | T_z, address(from));
        [[fallthrough]];
    case Access::tile_rows:
    case Access::tile_columns:
    case Access::repeated:
        return bytes_of(move.type) == 8 ? vmovq(to, address(from)) : vmovups(to, address(from));
    case Access::strided: return load_strided(to, from, Xmm(move.temporary.index));
    case Access::per_block:
    case Access::per_row:
    case Access::scalar:
        if (move.type == Type::half) return vpbroadcastw(to, address(from));
        return move.type == Type::f32 ? vbroadcastss(to, address(from))
                                      : vpbroadcastq(to, address(from));
    }
}

void Assembler::emit_store(const Instruction &move) {
    const Location to = move.result;
    const Xmm from = vector(move.operands[0], move.type), temporary(move.temporary.index);
    switch (program_.streams[to.index].access) {
    case Access::contiguous:
        if (in_tail_ && !has_masks()) return store_pieces(to.index, from, temporary);
        if (in_tail_) return masked_move(move.type, address(to) | tail_mask, from);
        if (program_.bypasses_cache && bytes_of(move.type) >= 16)
            return vmovntps(address(to), from);
        [[fallthrough]];
    case Access::tile_rows:
    case Access::tile_columns:
    case Access::repeated:
        return bytes_of(move.type) == 8 ? vmovq(address(to), from) : vmovups(address(to), from);
    case Access::strided: return store_strided(to, from, temporary);
    case Access::per_block:
    case Access::per_row:
    case Access::scalar: return extract(size_of(move.type), address(to), low_128(from), 0);
    }
}

void Assembler::masked_move(Type type, const Operand &to, const Operand &from) {
    const auto move = [&](const auto &destination, const auto &source) {
        if (type == Type::half) return vmovdqu16(destination, source);
        return type == Type::f32 ? vmovdqu32(destination, source) : vmovdqu64(destination, source);
    };
    if (to.isMEM())
        move(to.getAddress(), static_cast<const Xmm &>(from));
    else
        move(static_cast<const Xmm &>(to), from);
}

void Assembler::insert(int bytes, const Xmm &to, const Address &from, int index) {
    if (bytes == 2) return vpinsrw(to, to, from, index);
    if (index == 0) return bytes == 4 ? vpinsrd(to, to, from, 0) : vpinsrq(to, to, from, 0);
    return bytes == 4 ? vinsertps(to, to, from, index << 4) : vmovhps(to, to, from);
}

void Assembler::extract(int bytes, const Address &to, const Xmm &from, int index) {
    if (bytes == 2) return vpextrw(to, from, index);
    if (index == 0) return bytes == 4 ? vmovss(to, from) : vmovsd(to, from);
    return bytes == 4 ? vextractps(to, from, index) : vmovhps(to, from);
}

// AVX2 has no masked moves of 16-bit lanes, its masked store is microcoded on AMD, and under QEMU
// its masked load faults on inactive lanes. So a tail moves one power-of-two piece for each set bit
// of its count. All rows take the same branches.

/// From the last piece back to the first, each pushing the earlier ones up.
void Assembler::load_pieces(const Xmm &to, int stream) {
    const Type type = program_.streams[stream].type;
    const int size = size_of(type);
    const Xmm low = low_128(to);
    lea(scratch, ptr[pointer(stream) + column * size]);
    lea(scratch, ptr[scratch + count * size]);
    vpxor(low, low, low);
    for (int bytes = size; bytes < bytes_of(type); bytes *= 2) {
        Label absent;
        test(count.cvt8(), bytes / size);
        jz(absent, T_SHORT);
        sub(scratch, bytes);
        if (bytes == 16) {
            const Ymm whole(to.getIdx());
            vinsertf128(whole, whole, low, 1);
            vinsertf128(whole, whole, ptr[scratch], 0);
        } else {
            if (bytes > size) vpslldq(low, low, bytes);
            insert(bytes, low, ptr[scratch], 0);
        }
        L(absent);
    }
}

void Assembler::store_pieces(int stream, const Xmm &from, const Xmm &temporary) {
    const Type type = program_.streams[stream].type;
    const int size = size_of(type);
    lea(scratch, ptr[pointer(stream) + column * size]);
    vmovaps(temporary, low_128(from));
    for (int bytes = bytes_of(type) / 2; bytes >= size; bytes /= 2) {
        Label absent;
        test(count.cvt8(), bytes / size);
        jz(absent, T_SHORT);
        if (bytes == 16) {
            vmovups(ptr[scratch], temporary);
            vextractf128(temporary, Ymm(from.getIdx()), 1);
        } else {
            extract(bytes, ptr[scratch], temporary, 0);
            if (bytes > size) vpsrldq(temporary, temporary, bytes);
        }
        if (bytes > size) add(scratch, bytes);
        L(absent);
    }
}

// Strided lanes move through 128-bit quarters. Unlike the gather instructions, that serves every
// element size and any 64-bit stride.

void Assembler::point_at_strided(Location stream) {
    lea(scratch, ptr[column + size_t(stream.vector) * program_.lanes]);
    imul(scratch, lane_step(stream.index));
    add_pointer(stream.index);
}

/// The lanes past the end of a row repeat its last element.
void Assembler::load_strided(const Xmm &to, Location from, const Xmm &temporary) {
    const int size = size_of(program_.streams[from.index].type), per_quarter = 16 / size;
    point_at_strided(from);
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
    point_at_strided(to);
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
