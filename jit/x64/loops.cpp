#include "jit/x64/assembler.h"

#include <algorithm>
#include <set>

namespace lanewise::jit::x64 {
namespace {

/// The most elements in a step of a contiguous stream that is wider than 1; 0 if there is none.
int widest_step(const Program &program) {
    int width = 1;
    for (const Stream &stream : program.streams)
        if (stream.access == Access::contiguous) width = std::max(width, stream.width);
    for (const Variable &variable : program.variables) width = std::max(width, variable.width);
    return width > 1 ? width * program.lanes : 0;
}

} // namespace

Assembler::Assembler(std::span<uint8_t> buffer, const Program &program,
                     std::span<const Cursor> cursors, const MachineCode &code, const Target &target)
    : CodeGenerator(buffer.size(), buffer.data()), program_(program), cursors_(cursors),
      code_(code), target_(target) {
    setDefaultJmpNEAR(true);
    emit_constants();
    entry_offset_ = getSize();
    emit_prologue();
    emit_block(code.entry);
    program.overlaps_rows ? emit_overlapping_rows() : emit_rows();
    emit_epilogue();
    emit_careful_loops();
    if (hasUndefinedLabel()) throw std::logic_error("a jump in a kernel has no target");
}

size_t Assembler::size_bound(const Program &program, MachineCode &code) {
    constexpr size_t skeleton = 512, instruction = 64, move_in_pieces = 512, per_stream = 48;
    size_t size = skeleton * (1 + code.stages.size()) +
                  per_stream * program.streams.size() * (1 + code.stages.size()) +
                  64 * code.constants.size() + 2 * sizeof(uint16_t) * widest_step(program);
    const auto add = [&](const Instructions &block) {
        for (const Instruction &next : block) size += next.temporary ? move_in_pieces : instruction;
    };
    add(code.entry);
    add(code.finish);
    for (StageCode<Instructions> &stage : code.stages) {
        for (const Instructions *block : stage.blocks()) add(*block);
        if (program.overlaps_rows) add(stage.setup);
    }
    return size;
}

void Assembler::emit_constants() {
    for (const Node &node : code_.constants) {
        const int size = size_of(node.type);
        for (int lane = 0; lane < target_.vector_bytes / size; ++lane)
            db(node.opcode == Opcode::table ? program_.tables[node.immediate][lane % program_.lanes]
                                            : node.immediate,
               size);
    }
    if (has_masks()) {
        const int reach = widest_step(program_);
        for (int lanes = -reach; lanes < reach; ++lanes) {
            if (lanes == 0) empty_mask_ = getCurr();
            dw((1U << std::clamp(lanes, 0, program_.lanes)) - 1);
        }
        return;
    }

    constexpr uint32_t zero_bytes = 0x8080;
    spread_halves_ = getCurr();
    for (uint32_t lane = 0; lane < 8; ++lane) dd((0x0100 + 0x0202 * lane) << 16 | zero_bytes);
    pack_halves_ = getCurr();
    for (uint32_t word = 0; word < 16; ++word) dw(0x0302 + 0x0404 * (word % 4));
    for (int word = 0; word < 4; ++word) dq(~uint64_t{});
    end_of_ones_ = getCurr();
    for (int word = 0; word < 4; ++word) dq(0);
}

void Assembler::emit_prologue() {
    const int streams = int(program_.streams.size()), registers = int(pointer_registers.size());
    for (int stream = first_callers_register; stream < std::min(streams, registers); ++stream)
        push(pointer_registers[stream]);
    mov(scratch, rsp);
    sub(rsp, uint32_t(frame_offset(first_pointer + std::max(streams - registers, 0))));
    and_(rsp, -target_.vector_bytes);
    mov(frame(caller_stack), scratch);
    mov(frame(rows_left), rcx);
    mov(frame(last_length), r9);
    if (std::ranges::count(program_.nodes, Opcode::spread_halves, &Node::opcode) > 0) {
        mov(eax, 0xaaaaaaaa);
        kmovd(odd_words, eax);
    }

    for (int stream = streams - 1; stream >= 0; --stream) {
        mov(stream < registers ? pointer_registers[stream] : scratch,
            ptr[rdi + 8 * size_t(cursors_[stream].stream)]);
        if (stream >= registers) mov(frame(first_pointer + stream - registers), scratch);
    }
}

void Assembler::emit_epilogue() {
    mov(rsp, frame(caller_stack));
    for (size_t stream = std::min(program_.streams.size(), pointer_registers.size());
         stream > first_callers_register;)
        pop(pointer_registers[--stream]);
    if (program_.uncached_stream >= 0) sfence();
    vzeroupper();
    ret();
}

void Assembler::emit_rows() {
    Label next_row;
    L(next_row);
    cmp(frame(rows_left), 1);
    cmove(length, frame(last_length));
    for (size_t stage = 0; stage < code_.stages.size(); ++stage) {
        emit_block(code_.stages[stage].setup);
        emit_stage(code_.stages[stage], program_.stages[stage]);
    }
    emit_block(code_.finish);
    for (int stream = 0; stream < int(program_.streams.size()); ++stream) move_by_rows(stream, 1);
    dec(frame(rows_left));
    jnz(next_row);
}

/// While the pipeline fills and drains, the parts that have a row run one by one. The last goes
/// first, since each overwrites what the next one uses.
void Assembler::emit_overlapping_rows() {
    const int parts = int(code_.stages.size()) - 1, streams = int(program_.streams.size());
    const uint32_t all_busy = (1U << parts) - 1;
    for (int stream = 0; stream < streams; ++stream) move_by_rows(stream, -cursors_[stream].lag);
    Label next_turn, not_all_busy, turn_done;
    const Address busy = frame(busy_parts);
    mov(busy, 1);
    L(next_turn);
    test(busy, 1);
    jz(not_all_busy);
    emit_block(code_.stages[0].setup);
    cmp(busy, all_busy);
    jne(not_all_busy);
    emit_stage(code_.stages[parts], program_.stages[parts]);
    for (int part = parts; part-- > 0;) emit_block(code_.stages[part + 1].setup);
    jmp(turn_done);

    L(not_all_busy);
    for (int part = parts; part-- > 0;) {
        Label idle;
        test(busy, 1U << part);
        jz(idle);
        emit_stage(code_.stages[part], program_.stages[part]);
        emit_block(code_.stages[part + 1].setup);
        L(idle);
    }
    L(turn_done);
    for (int stream = 0; stream < streams; ++stream) move_by_rows(stream, 1);
    xor_(eax, eax);
    dec(frame(rows_left));
    setg(al);
    add(rax, busy);
    add(rax, busy);
    and_(rax, all_busy);
    mov(busy, rax);
    jnz(next_turn);
}

void Assembler::move_by_rows(int stream, int distance) {
    if (distance == 0 || program_.streams[stream].access == Access::scalar) return;
    const Reg64 moved = pointer(stream);
    for (int left = std::abs(distance); left > 0; --left)
        distance > 0 ? add(moved, row_step(stream)) : sub(moved, row_step(stream));
    if (const int spilled = stream - int(pointer_registers.size()); spilled >= 0)
        mov(frame(first_pointer + spilled), moved);
}

void Assembler::emit_stage(const StageCode<Instructions> &stage, const Stage &shape) {
    const int run = shape.run;
    Detour &detour = detours_.emplace_back();
    detour.stage = &stage;
    const Reg64 &end = run > 0 ? run_end : length;
    Label next_run;

    xor_(column.cvt32(), column.cvt32());
    if (run > 0) {
        L(next_run);
        lea(run_end, ptr[column + size_t(run) * program_.step()]);
        cmp(run_end, length);
        cmovg(run_end, length);
    }

    L(detour.resume);
    if (stage.interleave > 1) {
        emit_loop(stage.interleaved, stage.interleave, end, detour.from_interleaved);
        cmp(column, end);
        je(detour.run_done);
    }
    emit_loop(stage.single, 1, end, detour.from_single);
    if (!program_.has_panels) emit_tail(detour, end);

    L(detour.run_done);
    if (run > 0) {
        emit_block(stage.flush);
        cmp(run_end, length);
        jl(next_run);
    }
}

void Assembler::emit_tail(Detour &detour, const Reg64 &end) {
    cmp(column, end);
    je(detour.run_done);
    emit_block(detour.stage->tail, &detour.from_tail, true);
}

void Assembler::emit_loop(const Instructions &body, int steps_at_once, const Reg64 &end,
                          Label &careful) {
    const int step = steps_at_once * program_.step();
    Label next, done;
    lea(limit, ptr[end - step]);
    cmp(column, limit);
    jg(done);
    L(next);
    emit_block(body, &careful);
    if (program_.uncached_stream >= 0) emit_prefetches(body, step);
    add(column, step);
    cmp(column, limit);
    jle(next);
    L(done);
}

/// An output that bypasses the caches has inputs that come from memory. A long body fills the
/// window of instructions before enough of their loads are under way.
void Assembler::emit_prefetches(const Instructions &body, int columns) {
    constexpr size_t distance = 4096, line = 64;
    std::set<int> inputs;
    for (const Instruction &instruction : body)
        for (const Location &operand : instruction.operands)
            if (operand.kind == Location::stream && cursors_[operand.index].lag == 0)
                inputs.insert(operand.index);
    for (int input : inputs) {
        const auto [type, access, width] = program_.streams[input];
        if (access != Access::contiguous && access != Access::block) continue;
        const int column_bytes = width * size_of(type);
        for (size_t offset = 0; offset < size_t(columns) * column_bytes; offset += line)
            prefetcht0(ptr[column_address(input, column_bytes) + distance + offset]);
    }
}

/// A hot body leaves before it has written anything, so its vectors can simply be done again.
void Assembler::emit_careful_loops() {
    for (Detour &detour : detours_) {
        const StageCode<Instructions> &stage = *detour.stage;
        if (stage.careful.empty()) continue;
        Label next;
        L(detour.from_single);
        mov(frame(careful_count), 1);
        jmp(next);
        L(detour.from_interleaved);
        mov(frame(careful_count), stage.interleave);
        L(next);
        emit_block(stage.careful);
        add(column, program_.step());
        dec(frame(careful_count));
        jnz(next);
        jmp(detour.resume);

        if (stage.careful_tail.empty()) continue;
        L(detour.from_tail);
        emit_block(stage.careful_tail, nullptr, true);
        jmp(detour.run_done);
    }
}

void Assembler::emit_block(const Instructions &block, const Label *careful, bool is_tail) {
    careful_ = careful;
    in_tail_ = is_tail;
    pointed_at_.reset();
    counted_ = masked_ = std::nullopt;
    for (const Instruction &instruction : block) emit(instruction);
}

} // namespace lanewise::jit::x64
