#pragma once

#include "support/primitive.h"
#include "support/random.h"
#include "support/settings.h"

#include <functional>
#include <gtest/gtest.h>

namespace lanewise::test {

using reference::Tensor;
using Values = std::vector<double>;

/// A primitive with memory for its tensors, to fill, run and hold to docs/numerics.md.
/// Tensors are numbered as in the problem, and their elements in row-major order.
class Trial {
public:
    /// Every tensor starts `misalignment` elements after a page boundary.
    explicit Trial(const Problem &problem, size_t misalignment = 0);

    const Problem &problem() const { return problem_; }
    const Primitive &primitive() const { return primitive_; }
    Tensor &operator[](size_t slot) { return *tensors_[slot]; }
    Pointers pointers();

    /// Repeats the values to the end of the tensor.
    Trial &fill(size_t slot, const Values &values);
    /// Fills a dense tensor with bit patterns, which lets NaNs keep their payloads.
    Trial &fill_bits(size_t slot, const std::vector<uint64_t> &patterns);
    /// Ordinary values are kept within the domain of any but an element-wise operation.
    Trial &fill_inputs(Random random = Random(), double (Random::*value)() = &Random::ordinary);
    Values values(size_t slot) const;

    Trial &run(int max_threads = 0);
    /// Runs with each output written over a copy of the input that is given for it.
    Trial &run_in_place(std::optional<size_t> for_first, std::optional<size_t> for_second = {});
    /// The same for any number of outputs.
    Trial &run_over(const std::vector<std::optional<size_t>> &input_for_output);

    /// Checks the back end, every result, the padding, and that nothing else was written.
    testing::AssertionResult is_right(int level = tested_level()) const;

private:
    Trial &run_on(const Pointers &pointers, int max_threads);
    reference::Findings judge() const;

    Problem problem_;
    Primitive primitive_;
    std::vector<std::optional<Tensor>> tensors_;
    bool inputs_changed_ = false;
};

/// Zeros differ by their sign, and all NaNs are the same. A failure shows its input, if given.
testing::AssertionResult same_bits(const Values &actual, const Values &expected,
                                   const Values &inputs = {});

/// A failure with this status, whose message has all of these parts.
testing::AssertionResult refused(lw_status status, std::initializer_list<std::string_view> parts,
                                 lw_status expected = LW_INVALID_ARGUMENT);

/// Calls `work` in an arena of that many threads, however few cores there are.
void with_threads(int count, const std::function<void()> &work);

} // namespace lanewise::test
