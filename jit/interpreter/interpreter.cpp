#include "jit/interpreter/interpreter.h"

#include "jit/ir/semantics.h"
#include "jit/passes/interleave.h"

#include <algorithm>

namespace lanewise::jit {
namespace {

/// A 16-bit element has a 32-bit lane.
template <class Element, class Lane = Element>
void gather(std::byte *lanes, const std::byte *at, int64_t step, int count) {
    for (int k = 0; k < count; ++k) set_lane<Lane>(lanes, k, lane<Element>(at + k * step, 0));
}

template <class Element, class Lane = Element>
void scatter(const std::byte *lanes, std::byte *at, int64_t step, int count) {
    for (int k = 0; k < count; ++k) set_lane(at + k * step, 0, Element(lane<Lane>(lanes, k)));
}

size_t lane_bytes(Type type) { return is_wide(type) ? 8 : 4; }

/// The state of one call.
class Frame {
public:
    Frame(const Program &program, std::byte *const *pointers, const Step *steps)
        : program_(program), pointers_(pointers), steps_(steps), lanes_(program.lanes),
          vectors_((program.nodes.size() + program.variables.size()) * vector_bytes()) {}

    /// Runs a block on the `count` elements from `column` on. Returns false if it had to leave.
    bool run(std::span<const Id> block, int64_t row, int64_t column, int count) {
        for (Id id : block) {
            const Node &node = program_.nodes[id];
            switch (node.opcode) {
            case Opcode::constant: fill(id, &node.immediate, 0); break;
            case Opcode::table: fill(id, program_.tables[node.immediate].data(), 1); break;
            case Opcode::load:
            case Opcode::store: transfer(id, row, column, count); break;
            case Opcode::get: std::copy_n(variable(node), vector_bytes(), value(id)); break;
            case Opcode::set:
                std::copy_n(value(node.operands[0]), vector_bytes(), variable(node));
                break;
            case Opcode::accumulate: {
                const Variable &total = program_.variables[node.immediate];
                evaluate({.opcode = total.combine}, total.type, count, variable(node),
                         {variable(node), value(node.operands[0])});
                break;
            }
            case Opcode::leave_if_any:
                if (is_any_set(node.operands[0])) return false;
                break;
            default: compute(id, count);
            }
        }
        return true;
    }

private:
    size_t vector_bytes() const { return lanes_ * sizeof(uint64_t); }
    std::byte *value(size_t index) { return &vectors_[index * vector_bytes()]; }
    std::byte *variable(const Node &node) { return value(program_.nodes.size() + node.immediate); }

    void fill(Id id, const uint64_t *words, int step) {
        const auto copy = is_wide(program_.nodes[id].type) ? gather<uint64_t> : gather<uint32_t>;
        copy(value(id), reinterpret_cast<const std::byte *>(words), step * sizeof *words, lanes_);
    }

    bool is_any_set(Id mask) {
        return std::memchr(value(mask), 0xff, lanes_ * lane_bytes(program_.nodes[mask].type));
    }

    void compute(Id id, int count) {
        const Node &node = program_.nodes[id];
        std::array<const std::byte *, 3> operands{};
        std::ranges::transform(node.inputs(), operands.begin(), [&](Id k) { return value(k); });
        evaluate(node, program_.nodes[node.inputs().back()].type, count, value(id), operands);
    }

    void transfer(Id id, int64_t row, int64_t column, int count) {
        const Node &node = program_.nodes[id];
        const auto [type, access] = program_.streams[node.immediate];
        const int size = size_of(type);
        const int64_t stride = steps_[node.immediate].lane;
        const int64_t step = access == Access::strided                                ? stride
                             : access < Access::strided || access == Access::repeated ? size
                                                                                      : 0;
        std::byte *at = pointers_[node.immediate];
        if (access != Access::scalar) at += row * steps_[node.immediate].row;
        if (access == Access::per_block)
            at += column / (lanes_ * program_.stages[stage_of(node.block)].block) * size;
        else if (access == Access::tile_rows)
            at += column / lanes_ * size + node.vector * stride;
        else if (access == Access::tile_columns)
            at += (column / lanes_ + node.vector) * stride;
        else
            at += (column + node.vector * lanes_) * step;
        const bool is_whole = step == int64_t(lane_bytes(type)) && type != Type::half;
        if (node.opcode == Opcode::load) {
            constexpr std::array by_size{gather<uint16_t, uint32_t>, gather<uint32_t>,
                                         gather<uint64_t>};
            if (is_whole)
                std::memcpy(value(id), at, count * step);
            else
                by_size[size / 4](value(id), at, step, count);
        } else {
            constexpr std::array by_size{scatter<uint16_t, uint32_t>, scatter<uint32_t>,
                                         scatter<uint64_t>};
            if (is_whole)
                std::memcpy(at, value(node.operands[0]), count * step);
            else
                by_size[size / 4](value(node.operands[0]), at, step, step == 0 ? 1 : count);
        }
    }

    const Program &program_;
    std::byte *const *pointers_;
    const Step *steps_;
    int lanes_;
    std::vector<std::byte> vectors_;
};

class InterpretedKernel : public Kernel {
public:
    explicit InterpretedKernel(Program program)
        : Kernel(enter, Isa::none, double(program.nodes.size())), program_(std::move(program)) {
        for (Block block = entry_block; block <= program_.finish_block(); ++block)
            blocks_.push_back(program_.block(block));
        for (int stage = 0; stage < int(program_.stages.size()); ++stage)
            hot_bodies_.push_back(interleave(program_, blocks_[body_block(stage)], {}));
    }

private:
    static void enter(std::byte *const *pointers, const Step *steps, const Kernel *kernel,
                      int64_t rows, int64_t length, int64_t last_length) {
        const auto &self = static_cast<const InterpretedKernel &>(*kernel);
        const Program &program = self.program_;
        Frame frame(program, pointers, steps);
        frame.run(self.blocks_[entry_block], 0, 0, program.lanes);
        for (int64_t row = 0; row < rows; ++row) {
            for (int stage = 0; stage < int(program.stages.size()); ++stage)
                self.run_stage(frame, stage, row, row + 1 < rows ? length : last_length);
            frame.run(self.blocks_[program.finish_block()], row, 0, program.lanes);
        }
    }

    void run_stage(Frame &frame, int stage, int64_t row, int64_t length) const {
        const int64_t lanes = program_.lanes;
        const int64_t step = lanes * program_.stages[stage].vectors_per_step();
        const int64_t run = step * program_.stages[stage].run;
        frame.run(blocks_[setup_block(stage)], row, 0, int(lanes));
        for (int64_t column = 0; column < length;) {
            const int64_t end = run == 0 ? length : std::min(column + run, length);
            for (; column < end; column += step) {
                const int count = int(std::min(lanes, end - column));
                // The body as written serves for tails and for the rare side of a select.
                if (count < lanes || !frame.run(hot_bodies_[stage], row, column, count))
                    frame.run(blocks_[body_block(stage)], row, column, count);
            }
            frame.run(blocks_[flush_block(stage)], row, 0, int(lanes));
        }
    }

    Program program_;
    std::vector<std::vector<Id>> blocks_;
    std::vector<std::vector<Id>> hot_bodies_;
};

} // namespace

std::unique_ptr<Kernel> interpret(Program program) {
    return std::make_unique<InterpretedKernel>(std::move(program));
}

} // namespace lanewise::jit
