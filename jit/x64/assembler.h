#pragma once

#include "jit/passes/machine_code.h"
#include "jit/passes/passes.h"

#include <list>
#include <optional>
#include <stdexcept>
#include <xbyak/xbyak.h>

namespace lanewise::jit::x64 {

/// Encodes one kernel as position-independent code: first its constants, then its instructions.
/// loops.cpp has the skeleton, addresses.cpp and moves.cpp the traffic with memory, and
/// arithmetic.cpp the rest.
class Assembler : private Xbyak::CodeGenerator {
public:
    Assembler(std::span<uint8_t> buffer, const Program &program, std::span<const Cursor> cursors,
              const MachineCode &code, const Target &target);

    /// Enough room for the buffer.
    static size_t size_bound(const Program &program, MachineCode &code);

    std::span<const uint8_t> bytes() const { return {getCode(), getSize()}; }
    size_t entry_offset() const { return entry_offset_; }

private:
    using Type = jit::Type; // Not the base class's.
    using Address = Xbyak::Address;
    using Label = Xbyak::Label;
    using Operand = Xbyak::Operand;
    using Reg64 = Xbyak::Reg64;
    using Xmm = Xbyak::Xmm;

    /// Where a stage's hot loops leave for their careful forms, and where those return.
    struct Detour {
        const StageCode<Instructions> *stage = nullptr;
        Label from_interleaved, from_single, from_tail, resume, run_done;
    };

    /// The lanes that a move touches: in a tail, those of one vector of a step of `width` that
    /// lie within the row; and with a width of 0, the first `vector` lanes.
    struct Lanes {
        int width;
        int vector;

        bool is_constant() const { return width == 0; }
        bool operator==(const Lanes &) const = default;
    };

    // loops.cpp
    void emit_constants();
    void emit_prologue();
    void emit_epilogue();
    void emit_rows();
    void emit_overlapping_rows();
    void move_by_rows(int stream, int distance);
    void emit_stage(const StageCode<Instructions> &stage, const Stage &shape);
    void emit_tail(Detour &detour, const Reg64 &end);
    void emit_loop(const Instructions &body, int steps_at_once, const Reg64 &end, Label &careful);
    void emit_prefetches(const Instructions &body, int columns);
    void emit_careful_loops();
    void emit_block(const Instructions &block, const Label *careful = nullptr,
                    bool is_tail = false);

    // addresses.cpp
    Address address(Location location);
    Xbyak::RegExp stream_address(Location location);
    Xbyak::RegExp column_address(int stream, int bytes);
    Reg64 pointer(int stream);
    Reg64 point_at(int stream, int strides, bool from_column);
    void add_pointer(int stream);
    /// Sets `count`, unless the lanes are constant, and `lane_mask` where there is one.
    void activate(Lanes lanes);
    void count_lanes(Lanes lanes);

    // moves.cpp
    void emit_move(const Instruction &move);
    void move_stream(const Instruction &move, bool is_load);
    void move_bytes(int bytes, const Address &memory, const Xmm &reg, bool is_load);
    void move_masked(int size, const Address &memory, const Xmm &reg, bool is_load);
    void move_pieces(Lanes lanes, Type type, const Address &memory, const Xmm &reg,
                     const Xmm &temporary, bool is_load);
    void load_piece(int bytes, const Xmm &to, bool is_first);
    void store_piece(int bytes, const Xmm &from, const Xmm &temporary, bool is_last);
    void load_strided(const Xmm &to, Location from, const Xmm &temporary);
    void store_strided(Location to, const Xmm &from, const Xmm &temporary);
    void broadcast(int bytes, const Xmm &to, const Address &from);
    void insert(int bytes, const Xmm &to, const Address &from, int index);
    void extract(int bytes, const Address &to, const Xmm &from, int index);

    // arithmetic.cpp
    void emit(const Instruction &instruction);
    void emit_mask_logic(const Instruction &instruction);
    void emit_on_registers(const Instruction &instruction, const Xmm &result);
    void emit_binary(const Instruction &instruction, const Xmm &result, const Xmm &a,
                     const Operand &b);
    void emit_fused(const Instruction &instruction, const Xmm &result);
    void emit_compare(const Instruction &instruction, const Xmm &a, const Operand &b);
    void emit_select(const Instruction &instruction, const Xmm &result, const Operand &if_set);
    void emit_swap(const Xmm &result, const Xmm &a, int bytes);
    void emit_widening(Opcode opcode, const Xmm &result, const Operand &a);

    bool has_masks() const { return target_.mask_registers > 0; }
    int bytes_of(Type type) const { return program_.lanes * size_of(type); }

    /// A vector register, as wide as this kernel's lanes of `type`.
    Xmm vector(Location location, Type type) const {
        return vector(location.index, bytes_of(type));
    }
    static Xmm vector(int index, int bytes) {
        return bytes > 32 ? Xbyak::Zmm(index) : bytes > 16 ? Xbyak::Ymm(index) : Xmm(index);
    }
    /// k0 cannot mask an instruction.
    static Xbyak::Opmask mask(Location location) { return Xbyak::Opmask(location.index + 1); }

    /// Calls `use` with the register or the address, which Xbyak keeps as different types.
    template <class Use>
    void with_operand(Location location, Type type, Use use) {
        if (location.is_register())
            use(vector(location, type));
        else
            use(address(location));
    }

    /// `scratch`, for something else than `point_at` has left in it.
    Reg64 fresh_scratch() {
        pointed_at_.reset();
        return scratch;
    }
    Address pooled(const uint8_t *constant) const {
        return ptr[rip + static_cast<const void *>(constant)];
    }
    Address row_step(int stream) const {
        return qword[steps + 16 * size_t(cursors_[stream].stream)];
    }
    Address lane_step(int stream) const {
        return qword[steps + 16 * size_t(cursors_[stream].stream) + 8];
    }

    /// The frame holds the vector slots, then these words, then the pointers without a register.
    enum FrameWord {
        caller_stack,
        careful_count,
        rows_left,
        last_length,
        busy_parts = last_length, ///< Where rows overlap: a bit for each part that has a row.
        first_pointer
    };
    size_t frame_offset(int word) const { return code_.slots * target_.vector_bytes + 8 * word; }
    Address frame(int word) const { return qword[rsp + frame_offset(word)]; }

    // The first two arrive as arguments of Kernel::Entry.
    const Reg64 steps = rsi;
    const Reg64 length = r8;
    const Reg64 column = r10;
    const Reg64 run_end = r11;
    const Reg64 limit = rdx; ///< In a loop, the last column at which an iteration fits.
    const Reg64 count = rdx; ///< In a tail, the number of active lanes.
    const Reg64 scratch = rax;
    const Xbyak::Opmask odd_words = k6;
    const Xbyak::Opmask lane_mask = k7;
    /// rdi brings the array of pointers, so it is filled last.
    const std::array<Reg64, 9> pointer_registers{rdi, rcx, r9, rbx, rbp, r12, r13, r14, r15};
    static constexpr int first_callers_register = 3;

    const Program &program_;
    std::span<const Cursor> cursors_;
    const MachineCode &code_;
    const Target &target_;
    std::list<Detour> detours_;
    const Label *careful_ = nullptr;
    bool in_tail_ = false;
    static constexpr int no_stream = -1;
    // What the current block has left in `scratch`, `count` and `lane_mask`. The first is a
    // stream's pointer and so many strides, or with no stream the column times so many bytes.
    std::optional<std::pair<int, int>> pointed_at_;
    std::optional<Lanes> counted_;
    std::optional<Lanes> masked_;
    size_t entry_offset_ = 0;
    const uint8_t *empty_mask_ = nullptr;    ///< Word n from here has the first n lanes, for any n.
    const uint8_t *spread_halves_ = nullptr; ///< Byte shuffles between bf16 and f32, for AVX2.
    const uint8_t *pack_halves_ = nullptr;
    const uint8_t *end_of_ones_ = nullptr; ///< A vector of ones lies before, one of zeros after.
};

} // namespace lanewise::jit::x64
