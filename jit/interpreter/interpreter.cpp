#include "jit/interpreter/interpreter.h"

#include "jit/ir/semantics.h"
#include "jit/passes/interleave.h"

#include <algorithm>
#include <bit>

namespace lanewise::jit {
namespace {

/// A narrow element has a 32-bit lane.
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
          computes_all_lanes_(std::ranges::any_of(
              program.streams,
              [](const Stream &stream) { return advances(stream.access) && stream.width > 1; })),
          vectors_((program.nodes.size() + program.variables.size()) * vector_bytes()) {}

    /// Runs a block from `column` on; `count` is less than the lanes in a tail. Returns false if it
    /// had to leave.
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
            case Opcode::active_lanes: {
                const size_t bytes =
                    active_lanes(count, int(node.immediate), node.vector) * lane_bytes(node.type);
                std::memset(value(id), 0, vector_bytes());
                std::memset(value(id), 0xff, bytes);
                break;
            }
            case Opcode::leave_if_any:
                if (is_any_set(node.operands[0])) return false;
                break;
            // A variable keeps the lanes past the end of the row by a select.
            default:
                compute(id, computes_all_lanes_ || node.opcode == Opcode::select ? lanes_ : count);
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

    int active_lanes(int count, int width, int vector) const {
        return std::clamp(count * width - vector * lanes_, 0, lanes_);
    }

    /// The elements that a load or a store touches, in bytes from the start of the row.
    struct Span {
        int64_t start;
        int64_t step;
        int count;
    };

    Span span_of(const Node &node, int64_t column, int count) const {
        const Stream &stream = program_.streams[node.immediate];
        const int64_t size = size_of(stream.type), stride = steps_[node.immediate].lane;
        const int64_t vector = node.vector, within = vector * lanes_ * size;
        const int filled = stream.filled_lanes(node.vector, lanes_);
        switch (stream.access) {
        case Access::contiguous:
            return {column * stream.width * size + within, size,
                    active_lanes(count, stream.width, node.vector)};
        case Access::planar: return {vector * stride + column * size, size, count};
        case Access::tile: return {(column + vector) * stride, size, vector < count ? filled : 0};
        case Access::strided: return {column * stride, stride, count};
        case Access::panel: return {column * stride + within, size, filled};
        case Access::block: return {column * stream.width * size + within, size, filled};
        case Access::per_step: return {column * stride, 0, lanes_};
        case Access::repeated: return {within, size, filled};
        default: return {vector * stride, 0, lanes_};
        }
    }

    void transfer(Id id, int64_t row, int64_t column, int columns) {
        const Node &node = program_.nodes[id];
        const auto [type, access, width] = program_.streams[node.immediate];
        const auto [start, step, count] = span_of(node, column, columns);
        const bool is_load = node.opcode == Opcode::load;
        std::byte *const lanes = value(is_load ? id : node.operands[0]);
        if (is_load && count < lanes_) std::memset(lanes, 0, vector_bytes());
        if (count == 0) return;
        std::byte *at = pointers_[node.immediate] + start;
        if (access != Access::scalar) at += row * steps_[node.immediate].row;

        constexpr std::array gathers{gather<uint8_t, uint32_t>, gather<uint16_t, uint32_t>,
                                     gather<uint32_t>, gather<uint64_t>};
        constexpr std::array scatters{scatter<uint8_t, uint32_t>, scatter<uint16_t, uint32_t>,
                                      scatter<uint32_t>, scatter<uint64_t>};
        const int size = size_of(type), by_size = std::countr_zero(unsigned(size));
        if (step == size && size >= 4)
            std::memcpy(is_load ? lanes : at, is_load ? at : lanes, count * step);
        else if (is_load)
            gathers[by_size](lanes, at, step, count);
        else
            scatters[by_size](lanes, at, step, step == 0 ? 1 : count);
    }

    const Program &program_;
    std::byte *const *pointers_;
    const Step *steps_;
    int lanes_;
    bool computes_all_lanes_; ///< Otherwise the elements of a tail stay in its first lanes.
    std::vector<std::byte> vectors_;
};

class InterpretedKernel : public Kernel {
public:
    explicit InterpretedKernel(Program program)
        : Kernel(enter, Isa::none, double(program.nodes.size()) * program.lanes / program.step()),
          program_(std::move(program)) {
        for (Block block = entry_block; block <= program_.finish_block(); ++block)
            blocks_.push_back(program_.block(block));
        for (int stage = 0; stage < int(program_.stages.size()); ++stage) {
            const auto form = [&](const BodyForm &form) {
                return interleave(program_, blocks_[body_block(stage)], form);
            };
            bodies_.push_back(
                {form({}), form({.careful = true}), form({.tail = true, .careful = true})});
        }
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
        const int64_t step = program_.step();
        const auto &[hot, careful, tail] = bodies_[stage];
        const int64_t run = step * program_.stages[stage].run;
        frame.run(blocks_[setup_block(stage)], row, 0, int(lanes));
        for (int64_t column = 0; column < length;) {
            const int64_t end = run == 0 ? length : std::min(column + run, length);
            for (; column < end; column += step) {
                if (end - column < step)
                    frame.run(tail, row, column, int(end - column));
                else if (!frame.run(hot, row, column, int(lanes)))
                    frame.run(careful, row, column, int(lanes));
            }
            frame.run(blocks_[flush_block(stage)], row, 0, int(lanes));
        }
    }

    Program program_;
    std::vector<std::vector<Id>> blocks_;
    std::vector<std::array<std::vector<Id>, 3>> bodies_;
};

} // namespace

std::unique_ptr<Kernel> interpret(Program program) {
    return std::make_unique<InterpretedKernel>(std::move(program));
}

} // namespace lanewise::jit
