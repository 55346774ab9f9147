#include "jit/interpreter/interpreter.h"

#include "jit/ir/semantics.h"

#include <algorithm>
#include <cstring>

namespace lanewise::jit {
namespace {

template <class Element>
void gather(uint64_t *lanes, const std::byte *at, int64_t step, int count) {
    for (int k = 0; k < count; ++k) {
        Element element;
        std::memcpy(&element, at + k * step, sizeof element);
        lanes[k] = element;
    }
}

template <class Element>
void scatter(const uint64_t *lanes, std::byte *at, int64_t step, int count) {
    for (int k = 0; k < count; ++k) {
        const auto element = Element(lanes[k]);
        std::memcpy(at + k * step, &element, sizeof element);
    }
}

/// The state of one call.
class Frame {
public:
    Frame(const Program &program, std::byte *const *pointers, const Step *steps)
        : program_(program), pointers_(pointers), steps_(steps), lanes_(program.lanes),
          words_((program.nodes.size() + program.variables.size()) * program.lanes) {}

    /// Runs a block on the `count` elements from `column` on.
    void run(std::span<const Id> block, int64_t row, int64_t column, int count) {
        for (Id id : block) {
            const Node &node = program_.nodes[id];
            switch (node.opcode) {
            case Opcode::constant: std::fill_n(value(id), lanes_, node.immediate); break;
            case Opcode::table:
                std::ranges::copy(program_.tables[node.immediate], value(id));
                break;
            case Opcode::load:
            case Opcode::store: transfer(id, row, column, count); break;
            case Opcode::get: std::copy_n(variable(node), lanes_, value(id)); break;
            case Opcode::set: std::copy_n(value(node.operands[0]), lanes_, variable(node)); break;
            case Opcode::accumulate: {
                const Variable &total = program_.variables[node.immediate];
                evaluate({.opcode = total.combine}, total.type, count, variable(node),
                         {variable(node), value(node.operands[0])});
                break;
            }
            default: compute(id, count);
            }
        }
    }

private:
    uint64_t *value(size_t index) { return &words_[index * lanes_]; }
    uint64_t *variable(const Node &node) { return value(program_.nodes.size() + node.immediate); }

    void compute(Id id, int count) {
        const Node &node = program_.nodes[id];
        std::array<const uint64_t *, 3> operands{};
        std::ranges::transform(node.inputs(), operands.begin(), [&](Id k) { return value(k); });
        evaluate(node, program_.nodes[node.inputs().back()].type, count, value(id), operands);
    }

    void transfer(Id id, int64_t row, int64_t column, int count) {
        const Node &node = program_.nodes[id];
        const auto [type, access] = program_.streams[node.immediate];
        const int size = size_of(type);
        const int64_t step = access == Access::contiguous || access == Access::repeated ? size
                             : access == Access::strided ? steps_[node.immediate].lane
                                                         : 0;
        std::byte *at = pointers_[node.immediate];
        if (access != Access::scalar) at += row * steps_[node.immediate].row;
        if (access == Access::per_block)
            at += column / (lanes_ * program_.stages[stage_of(node.block)].block) * size;
        else
            at += (column + node.vector * lanes_) * step;
        if (node.opcode == Opcode::load) {
            constexpr std::array by_size{gather<uint16_t>, gather<uint32_t>, gather<uint64_t>};
            by_size[size / 4](value(id), at, step, count);
        } else {
            constexpr std::array by_size{scatter<uint16_t>, scatter<uint32_t>, scatter<uint64_t>};
            by_size[size / 4](value(node.operands[0]), at, step, step == 0 ? 1 : count);
        }
    }

    const Program &program_;
    std::byte *const *pointers_;
    const Step *steps_;
    int lanes_;
    std::vector<uint64_t> words_;
};

class InterpretedKernel : public Kernel {
public:
    explicit InterpretedKernel(Program program)
        : Kernel(enter, Isa::none, double(program.nodes.size())), program_(std::move(program)) {
        for (Block block = entry_block; block <= program_.finish_block(); ++block)
            blocks_.push_back(program_.block(block));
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
            for (; column < end; column += step)
                frame.run(blocks_[body_block(stage)], row, column,
                          int(std::min(lanes, end - column)));
            frame.run(blocks_[flush_block(stage)], row, 0, int(lanes));
        }
    }

    Program program_;
    std::vector<std::vector<Id>> blocks_;
};

} // namespace

std::unique_ptr<Kernel> interpret(Program program) {
    return std::make_unique<InterpretedKernel>(std::move(program));
}

} // namespace lanewise::jit
