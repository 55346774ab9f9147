#include "compiler/random_program.h"

#include "jit/ir/convert.h"
#include "jit/ir/fold.h"
#include "jit/ir/semantics.h"

#include <algorithm>
#include <bit>

namespace lanewise::jit {
namespace {

class Generator {
public:
    Generator(test::Random &random, const Target &target)
        : random_(random), widest_(random.pick({Type::f32, Type::f64})),
          has_panels_(random.one_in(3)), has_bundles_(random.one_in(2)),
          builder_(target, widest_, has_panels_), size_(random.pick({2, 5, 12, 40, 150})),
          run_(random.pick({1, 3, 4, 8})) {}

    Program run() && {
        for (int stages = random_.pick({1, 1, 2, 3}); stages > 0; --stages) add_stage();
        for (int left = random_.pick({1, 3}); left > 0; --left) store(any(), row_access());
        if (random_.one_in(4)) store(any(), Access::scalar);
        Program program = std::move(builder_).finish();
        program.overlaps_rows = random_.one_in(2);
        return program;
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
        return random_.pick(
            {Format::f32, Format::bf16, Format::f16, Format::boolean, format_of(widest_)});
    }
    static Format format_of(Type type) { return type == Type::f64 ? Format::f64 : Format::f32; }
    Access vector_access() {
        using enum Access;
        return has_panels_ ? random_.pick({panel, block})
                           : random_.pick({contiguous, contiguous, contiguous,
                                           has_bundles_ ? planar : strided});
    }
    Access row_access() { return random_.pick({Access::per_row, Access::repeated}); }
    Access body_access() {
        if (!random_.one_in(3) || (!has_panels_ && !has_bundles_)) return vector_access();
        return has_panels_ ? Access::per_step : Access::tile;
    }
    static bool is_vector(Access access) {
        return advances(access) && access != Access::per_step && access != Access::tile;
    }

    int add_stream(Format format, Access access) {
        const int64_t lanes = builder_.lanes();
        const bool is_single = advances(access) && (!has_bundles_ || access == Access::per_step);
        const int64_t widest = is_of_panels(access)     ? 3 * lanes
                               : access == Access::tile ? lanes
                               : is_single              ? 1
                                                        : 5;
        const int stream =
            builder_.add_stream({type_of(format), access, int(random_.between(1, widest))});
        if (is_vector(access)) vector_streams_.emplace_back(stream, format);
        return stream;
    }

    int any_vector(int index) {
        const Stream &stream = builder_.stream(index);
        return int(random_.between(0, stream.vectors(builder_.lanes()) - 1));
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
        return read(add_stream(format, access), format);
    }
    Number read(int stream, Format format) {
        const Type type = any_type();
        // A tail leaves the later vectors of a tile undefined.
        const int vector = builder_.stream(stream).access == Access::tile ? 0 : any_vector(stream);
        return {convert(builder_.load(stream, vector), format, format_of(type)),
                format != format_of(type)};
    }

    /// Sometimes over a stream that this stage or an earlier one has used.
    void store(Number number, Access access) {
        // Mostly in full, so that no wrong bit is rounded away.
        Format format = random_.one_in(3) ? any_format() : format_of(number.value.type());
        int stream = 0;
        if (is_vector(access) && random_.one_in(4))
            std::tie(stream, format) = random_.pick(vector_streams_);
        else
            stream = add_stream(format, access);
        const Format from = format_of(number.value.type());
        number.has_loose_nans |= from != format;
        builder_.store(stream, convert(settled(number), from, format), any_vector(stream));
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
        const bool is_whole = has_panels_ || is_uniform(builder_.node(value).block);
        if (!is_whole || value.type() != widest_) return value;
        if (widest_ == Type::f64 || random_.one_in(2)) {
            const bool of_words = random_.one_in(2);
            // A vector of two quarters has only digits of one bit.
            const int digits = of_words || builder_.target().vector_bytes == 64 ? 0xff : 0x55;
            return builder_.emit(of_words ? Opcode::shuffle_words : Opcode::shuffle_quarters,
                                 widest_, {value, value ^ 0.3}, random_.bits() & digits);
        }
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
        const Stage stage{random_.one_in(3) ? 0 : run_};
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

        std::vector<std::pair<Monoid, RowFold>> folds;
        for (int left = random_.pick({0, 0, 1, 1, size_ / 10}); left > 0; --left) {
            const bool is_sum = !random_.one_in(4);
            const Monoid monoid = is_sum ? addition : Monoid{minimum, test::inf};
            const Value term = any().value;
            const int chains = builder_.add_variable({term.type(), random_.pick({1, 2, 4})});
            folds.emplace_back(monoid, RowFold(monoid, term, chains, 0, is_sum && stage.run > 0));
        }
        store(random_.one_in(2) ? digest() : numbers_.back(), vector_access());
        for (int64_t left = random_.between(0, std::min(size_ / 5, 4)); left > 0; --left)
            store(any(), body_access());
        builder_.end_stage();

        const auto is_gone = [&](Value value) { return !is_uniform(builder_.node(value).block); };
        std::erase_if(numbers_, [&](Number number) { return is_gone(number.value); });
        for (std::vector<Value> &pool : masks_) std::erase_if(pool, is_gone);
        if (numbers_.empty()) numbers_.push_back(load(Access::per_row));
        for (const auto &[monoid, row] : folds)
            numbers_.push_back({fold_lanes(monoid, row.lane_totals(), builder_.lanes()), true});
    }

    test::Random &random_;
    Type widest_;
    bool has_panels_;
    bool has_bundles_; ///< Those show the lanes past a tail, which a strided load leaves undefined.
    Builder builder_;
    int size_;
    int run_;
    std::vector<Number> numbers_;
    std::array<std::vector<Value>, 2> masks_; ///< Narrow, then wide.
    std::vector<std::pair<int, Format>> vector_streams_;
};

} // namespace

Program random_program(test::Random &random, const Target &target) {
    return Generator(random, target).run();
}

} // namespace lanewise::jit
