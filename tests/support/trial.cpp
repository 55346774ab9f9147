#include "support/trial.h"

#include "reference/reorder.hpp"

#include <cstring>
#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

namespace lanewise::test {
namespace {

using namespace reference;
using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

/// Whether the memory between a tensor's elements is as a fresh tensor's.
bool gaps_intact(const Tensor &tensor) {
    const Desc &desc = tensor.desc();
    const auto [begin, end] = extent_of(desc);
    if (end - begin == tensor.size()) return true;

    std::vector<bool> is_used(end - begin);
    for (int64_t offset : padding_offsets(desc)) is_used[offset - begin] = true;
    for (int64_t offset : element_offsets(desc)) is_used[offset - begin] = true;

    const Tensor fresh(dense(desc.type, {}));
    const int size = format_of(desc.type).bytes;
    const auto *origin = static_cast<const std::byte *>(tensor.data());
    for (int64_t offset = begin; offset < end; ++offset)
        if (!is_used[offset - begin] &&
            std::memcmp(origin + offset * size, fresh.data(), size) != 0)
            return false;
    return true;
}

} // namespace

Trial::Trial(const Problem &problem, size_t misalignment)
    : problem_(problem), primitive_(problem), tensors_(problem.tensors.size()) {
    for (size_t slot = 0; slot < tensors_.size(); ++slot)
        if (const std::optional<Desc> &desc = problem.tensors[slot])
            tensors_[slot].emplace(*desc, misalignment * format_of(desc->type).bytes);
}

Pointers Trial::pointers() {
    Pointers pointers;
    for (auto &tensor : tensors_) pointers.push_back(tensor ? tensor->data() : nullptr);
    return pointers;
}

Trial &Trial::fill(size_t slot, const Values &values) {
    tensors_[slot]->fill([&](int64_t index) { return values[index % values.size()]; });
    return *this;
}

Trial &Trial::fill_bits(size_t slot, const std::vector<uint64_t> &patterns) {
    Tensor &tensor = *tensors_[slot];
    const int size = format_of(tensor.type()).bytes;
    for (int64_t index = 0, count = tensor.size(); index < count; ++index)
        std::memcpy(&tensor.bytes()[index * size], &patterns[index % patterns.size()], size);
    return *this;
}

Trial &Trial::fill_inputs(Random random, double (Random::*value)()) {
    for (size_t slot = 0; slot < problem_.input_count(); ++slot) {
        std::optional<Tensor> &tensor = tensors_[slot];
        for (int64_t index = 0, count = tensor ? tensor->size() : 0; index < count; ++index) {
            const double x = (random.*value)();
            const auto moved = [&](const auto &operation) {
                return reference::into_domain(operation, int(slot), x);
            };
            tensor->set_input(
                index, value == &Random::ordinary ? std::visit(moved, problem_.operation) : x);
        }
    }
    return *this;
}

Values Trial::values(size_t slot) const {
    Values values(tensors_[slot]->size());
    for (int64_t index = 0; double &value : values) value = tensors_[slot]->get(index++);
    return values;
}

Trial &Trial::run(int max_threads) { return run_on(pointers(), max_threads); }

Trial &Trial::run_in_place(std::optional<size_t> for_first, std::optional<size_t> for_second) {
    return run_over({for_first, for_second});
}

Trial &Trial::run_over(const std::vector<std::optional<size_t>> &input_for_output) {
    Pointers aliased = pointers();
    for (size_t output = problem_.input_count(); const auto &input : input_for_output) {
        if (input) {
            std::ranges::copy(tensors_[*input]->bytes(), tensors_[output]->bytes().begin());
            aliased[*input] = aliased[output];
        }
        ++output;
    }
    return run_on(aliased, 0);
}

Trial &Trial::run_on(const Pointers &pointers, int max_threads) {
    const auto inputs = [&] {
        std::string bytes;
        for (size_t slot = 0; slot < problem_.input_count(); ++slot) {
            if (!tensors_[slot]) continue;
            const std::span<std::byte> memory = tensors_[slot]->bytes();
            bytes.append(reinterpret_cast<const char *>(memory.data()), memory.size());
        }
        return bytes;
    };
    const std::string before = inputs();
    primitive_.execute(pointers, max_threads);
    inputs_changed_ = inputs() != before;
    return *this;
}

Findings Trial::judge() const {
    const std::vector<const Tensor *> slots = addresses_of(tensors_);
    const auto check_family = [&](const auto &family) { return family.check(slots); };
    if (const auto findings = problem_.of_family<Findings>(check_family)) return *findings;

    const auto at = [&](size_t slot) { return slots[slot]; };
    if (const auto *eltwise = std::get_if<Eltwise>(&problem_.operation)) {
        if (tensors_.size() == 2) return check_eltwise_forward(*eltwise, *at(0), *at(1));
        const auto direction =
            problem_.from_dst ? Direction::backward_from_dst : Direction::backward;
        return check_eltwise_backward(*eltwise, *at(0), *at(1), *at(2), direction);
    }
    if (const auto *binary = std::get_if<Binary>(&problem_.operation))
        return tensors_.size() == 3
                   ? check_binary_forward(*binary, *at(0), *at(1), *at(2))
                   : check_binary_backward(*binary, *at(0), *at(1), *at(2), at(3), at(4));
    if (std::holds_alternative<Reorder>(problem_.operation)) return check_reorder(*at(0), *at(1));
    const auto &prelu = std::get<Prelu>(problem_.operation);
    return tensors_.size() == 3 ? check_prelu_forward(prelu, *at(0), *at(1), *at(2))
                                : check_prelu_backward(prelu, *at(0), *at(1), *at(2), at(3), at(4));
}

AssertionResult Trial::is_right(int level) const {
    const auto failure = [&] {
        return AssertionFailure() << to_string(problem_) << "; on " << primitive_.impl() << ": ";
    };
    if (primitive_.impl() != impl_name(level)) return failure() << "not on " << impl_name(level);
    if (inputs_changed_) return failure() << "an input was written";
    if (const Findings findings = judge(); findings.errors > 0) {
        AssertionResult result = failure() << findings.errors << " wrong of " << findings.total
                                           << "\n  first " << findings.first_mismatch;
        if (!findings.worst_mismatch.empty() && findings.worst_mismatch != findings.first_mismatch)
            result << "\n  worst " << findings.worst_mismatch;
        return result;
    }
    for (size_t slot = problem_.input_count(); slot < tensors_.size(); ++slot)
        if (tensors_[slot] && !gaps_intact(*tensors_[slot]))
            return failure() << "a gap in tensor " << slot << " was written";
    return AssertionSuccess();
}

AssertionResult same_bits(const Values &actual, const Values &expected, const Values &inputs) {
    if (actual.size() != expected.size()) return AssertionFailure() << "the lengths differ";
    for (size_t k = 0; k < actual.size(); ++k) {
        const double a = actual[k], b = expected[k];
        if (std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b)) continue;
        return AssertionFailure() << fmt::format("element {} is {}, not {}", k, a, b)
                                  << (inputs.empty()
                                          ? ""
                                          : fmt::format("; input {0} ({0:a})", inputs[k]));
    }
    return AssertionSuccess();
}

AssertionResult refused(lw_status status, std::initializer_list<std::string_view> parts,
                        lw_status expected) {
    const std::string_view message = lw_last_error();
    if (status != expected) return AssertionFailure() << "status " << status << ": " << message;
    for (std::string_view part : parts)
        if (message.find(part) == std::string_view::npos)
            return AssertionFailure() << '"' << message << "\" lacks \"" << part << '"';
    return AssertionSuccess();
}

void with_threads(int count, const std::function<void()> &work) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
    tbb::task_arena(count).execute(work);
}

} // namespace lanewise::test
