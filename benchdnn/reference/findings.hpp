#pragma once

#include "reference/tensor.hpp"
#include "reference/verdict.hpp"

#include <initializer_list>
#include <string>
#include <string_view>

namespace lanewise::reference {

// What checking some output tensors found.
struct Findings {
    struct Input {
        std::string_view name;
        double value;
    };

    int64_t total = 0;
    int64_t errors = 0;
    double worst_ulp = 0;       // Over the results that needed no allowance.
    std::string first_mismatch; // Empty if all is well.
    std::string worst_mismatch; // Of the wrong elements, the first of those furthest off.
    double worst_mismatch_ulp = -1;

    // The verdict on one element of `output`, and the inputs to show if it is wrong.
    void record(const Verdict &verdict, std::string_view name, const Tensor &output, int64_t index,
                std::initializer_list<Input> inputs);
    void record(const Bounded &exact, lw_data_type compute, std::string_view name,
                const Tensor &output, int64_t index, std::initializer_list<Input> inputs = {}) {
        record(exact.judge(output.get(index), {compute, output.type()}), name, output, index,
               inputs);
    }
    // An element that was copied: the same bits within a type, and otherwise rounded once.
    void record_copy(std::string_view name, const Tensor &output, int64_t index, const Tensor &src,
                     int64_t src_index);
    // An output with one sum for each element, and its surroundings.
    void record_sums(std::span<const Sum> sums, std::string_view name, const Tensor &output,
                     lw_data_type compute);
    // Requires padding that is +0, and nothing written just outside the tensor.
    void check_surroundings(std::string_view name, const Tensor &output);

    Findings &operator+=(const Findings &later);

private:
    void tally(const Verdict &verdict, std::string_view name, const Tensor &output, int64_t index,
               std::initializer_list<Input> inputs);
};

} // namespace lanewise::reference
