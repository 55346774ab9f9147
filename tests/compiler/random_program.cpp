#include "compiler/random_program.h"

#include "jit/ir/convert.h"
#include "jit/ir/semantics.h"
#include "jit/ir/sum.h"

#include <algorithm>
#include <bit>

namespace lanewise::jit {
namespace {

class Generator {
public:
    Generator(test::Random &random, const Target &target)
        : random_(random), widest_(random.pick({Type::f32, Type::f64})), builder_(target, widest_),
          size_(random.pick({2, 5, 12, 40, 150})), block_(random.pick({0, 0, 0, 0, 1, 2, 4})) {}

    Program run() && {
        for (int stages = random_.pick({1, 1, 2, 3}); stages > 0; --stages) add_stage();
        for (int left = random_.pick({1, 3}); left > 0; --left) store(any(), row_access());
        if (random_.one_in(4)) store(any(), Access::scalar);
        return std::move(builder_).finish();
    }

private:
    /// Which NaN arithmetic gives is not defined, so such bits must not be looked at.
    struct Number {
        Value value;
        bool has_loose_nans = false;
    };

    static Value settled(Number number) {
        return number.has_loose_nans ? select(is_nan(number.value), 1.5, number.value)
                                     : number.value;
    }

    Type any_type() { return random_.pick({Type::f32, widest_}); }
    Format any_format() {
        return random_.pick({Format::f32, Format::bf16, Format::f16, format_of(widest_)});
    }
    static Format format_of(Type type) { return type == Type::f64 ? Format::f64 : Format::f32; }
    Access vector_access() { return random_.one_in(5) ? Access::strided : Access::contiguous; }
    Access row_access() { return random_.pick({Access::per_row, Access::repeated}); }
    Access body_access() {
        return block_ > 0 && random_.one_in(3) ? Access::per_block : vector_access();
    }
    static bool is_vector(Access access) { return access <= Access::strided; }
    /// Which vector of a block to load or store.
    int any_vector(Access access) {
        const bool has_vectors = is_vector(access) || access == Access::repeated;
        return has_vectors && block_ > 0 ? int(random_.between(0, block_ - 1)) : 0;
    }

    static Number converted(Number number, Type type) {
        const Type from = number.value.type();
        if (from == type) return number;
        return {convert(number.value, format_of(from), format_of(type)), true};
    }

    /// Recent values make long chains, and old ones long lives.
    template <class T>
    T choose(const std::vector<T> &pool) {
        return random_.pick(std::span(pool).last(
            random_.one_in(2) ? pool.size() : std::min<size_t>(pool.size(), 3)));
    }
    Number any() { return choose(numbers_); }
    Number operand(Type type) {
        if (!random_.one_in(5)) return converted(any(), type);
        return {builder_.constant(type, random_.one_in(6) ? 0 : random_.ordinary())};
    }

    Value new_mask(Type type) {
        const Number a = operand(type), b = operand(type);
        if (random_.one_in(6)) return int_greater(settled(a), settled(b));
        if (random_.one_in(6)) return int_greater(settled(a), constant(a.value, 3.9));
        if (random_.one_in(6)) // A test of one bit, which the passes treat apart.
            return int_greater(settled(a) & 2.0, constant(a.value, 0));
        using enum Predicate;
        return compare(random_.pick({equal, not_equal, less, less, less_equal}), a.value, b.value);
    }
    Value mask(Type type) {
        const std::vector<Value> &pool = masks_[is_wide(type)];
        return pool.empty() || random_.one_in(4) ? new_mask(type) : choose(pool);
    }

    Number load(Access access) {
        const Format format = any_format();
        const int stream = builder_.add_stream({type_of(format), access});
        if (is_vector(access)) vector_streams_.emplace_back(stream, format);
        return read(stream, format, any_vector(access));
    }
    Number read(int stream, Format format, int vector = 0) {
        const Type type = any_type();
        return {convert(builder_.load(stream, vector), format, format_of(type)),
                format != format_of(type)};
    }

    /// Sometimes over a stream that this stage or an earlier one has used.
    void store(Number number, Access access) {
        // Mostly in full, so that no wrong bit is rounded away.
        Format format = random_.one_in(3) ? any_format() : format_of(number.value.type());
        int stream = 0;
        if (is_vector(access) && random_.one_in(4)) {
            std::tie(stream, format) = random_.pick(vector_streams_);
        } else {
            stream = builder_.add_stream({type_of(format), access});
            if (is_vector(access)) vector_streams_.emplace_back(stream, format);
        }
        const Format from = format_of(number.value.type());
        number.has_loose_nans |= from != format;
        builder_.store(stream, convert(settled(number), from, format), any_vector(access));
    }

    Number compute() {
        using enum Opcode;
        const Type type = any_type();
        const Number a = operand(type), b = operand(type);
        const auto emit = [&](Opcode opcode, std::initializer_list<Value> operands, int i = 0) {
            return builder_.emit(opcode, operands.begin()->type(), operands, i);
        };
        const Opcode logic = random_.pick({bit_and, bit_or, bit_xor, bit_clear});
        switch (random_.between(0, 14)) {
        case 0:
        case 1:
            return {emit(random_.pick({fma, fms, fnma}), {a.value, b.value, operand(type).value}),
                    true};
        case 2:
            return {emit(random_.pick({logic, logic, int_add, int_sub}), {settled(a), settled(b)})};
        case 3:
            return {emit(random_.pick({shift_left, shift_right}), {settled(a)},
                         int(random_.between(1, 8 * size_of(type) - 1)))};
        case 4: masks_[is_wide(type)].push_back(new_mask(type)); return a;
        case 5: masks_[is_wide(type)].push_back(emit(logic, {mask(type), mask(type)})); return b;
        case 6: return {jit::select(mask(type), a.value, b.value), true};
        case 7: {
            const Value rare = random_.one_in(3) ? mask(type) : operand(type).value > 3.9;
            return {jit::select_rare(rare, a.value * 3, b.value), true};
        }
        case 10:
            if (random_.one_in(2))
                return {emit(round, {a.value}, int(random_.between(0, 3))), true};
            return {type == Type::f32 && random_.one_in(2) ? emit(int_to_f32, {settled(a)})
                                                           : emit(sqrt, {a.value}),
                    true};
        case 11:
            if (random_.one_in(2)) return {settled(a) | (settled(b) & settled(operand(type)))};
            return {jit::min_magnitude(settled({a.value, true}), abs(settled({b.value, true})))};
        case 8: return {random_.one_in(2) ? look_up(settled(a)) : permuted(settled(a))};
        case 9:
            if (builder_.target().has_scale)
                return {emit(scale, {settled({a.value, true}), b.value}), true};
            [[fallthrough]];
        default:
            return {emit(random_.pick({add, add, sub, mul, div, min, max}), {a.value, b.value}),
                    true};
        }
    }

    Value look_up(Value index) {
        std::vector<double> entries(2 * lookup_size(index) >> random_.between(0, 2));
        for (double &entry : entries) entry = random_.ordinary();
        return lookup(entries, index);
    }

    /// Only where all lanes are defined, which they are not in a tail.
    Value permuted(Value value) {
        const bool is_whole = block_ > 0 || is_uniform(builder_.node(value).block);
        if (!is_whole || widest_ != Type::f32) return value;
        std::vector<double> lanes;
        for (int lane : random_.permutation(builder_.lanes()))
            lanes.push_back(std::bit_cast<float>(lane));
        return builder_.emit(Opcode::permute, Type::f32, {builder_.table(Type::f32, lanes), value});
    }

    /// Depends on every value and mask so far, so that all of them are alive at once.
    Number digest() {
        const Type type = any_type();
        Value total = settled(operand(type));
        for (int index : random_.permutation(int(numbers_.size())))
            total = int_add(total, settled(converted(numbers_[index], type)));
        for (Value set : masks_[is_wide(type)]) total = select(set, total, total ^ 0.1);
        return {total};
    }

    void add_stage() {
        const Stage stage{random_.pick({0, 0, 1, 3, 4, 8}), block_};
        builder_.begin_stage(stage);
        if (!vector_streams_.empty()) {
            const auto [stream, format] = random_.pick(vector_streams_);
            numbers_.push_back(read(stream, format));
        }
        numbers_.push_back(load(vector_access()));
        for (int64_t left = random_.between(0, std::min(size_ / 2, 14)); left > 0; --left)
            numbers_.push_back(
                load(random_.pick({vector_access(), body_access(), row_access(), Access::scalar})));
        for (int64_t left = random_.between(1, size_); left > 0; --left)
            numbers_.push_back(compute());

        std::vector<RowSum> sums;
        for (int left = random_.pick({0, 0, 1, size_ / 10}); left > 0; --left)
            sums.emplace_back(any().value, stage);
        const int largest = random_.one_in(4) ? add_maximum(settled({any().value, true})) : -1;
        store(random_.one_in(2) ? digest() : numbers_.back(), vector_access());
        for (int64_t left = random_.between(0, std::min(size_ / 5, 4)); left > 0; --left)
            store(any(), body_access());
        builder_.end_stage();

        const auto is_gone = [&](Value value) { return !is_uniform(builder_.node(value).block); };
        std::erase_if(numbers_, [&](Number number) { return is_gone(number.value); });
        for (std::vector<Value> &pool : masks_) std::erase_if(pool, is_gone);
        if (numbers_.empty()) numbers_.push_back(load(Access::per_row));
        for (const RowSum &sum : sums) numbers_.push_back({sum_of_lanes(sum.lane_totals()), true});
        if (largest >= 0) numbers_.push_back({builder_.get(largest)});
    }

    int add_maximum(Value term) {
        const Block body = builder_.block();
        const int variable =
            builder_.add_variable({term.type(), Opcode::max, to_bits(term.type(), -test::inf)});
        builder_.accumulate(variable, term);
        builder_.move_to(setup_block(stage_of(body)));
        builder_.set(variable, constant(term, -test::inf));
        builder_.move_to(body);
        return variable;
    }

    test::Random &random_;
    Type widest_;
    Builder builder_;
    int size_;
    int block_; ///< The same in every stage, since the rows must be whole blocks of each.
    std::vector<Number> numbers_;
    std::array<std::vector<Value>, 2> masks_; ///< Narrow, then wide.
    std::vector<std::pair<int, Format>> vector_streams_;
};

} // namespace

Program random_program(test::Random &random, const Target &target) {
    return Generator(random, target).run();
}

} // namespace lanewise::jit
