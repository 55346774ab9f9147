#include "checks/exact.h"

#include <fmt/format.h>

namespace lanewise::test {
namespace {

Exact pairwise_sum(std::span<const Exact> terms) {
    if (terms.size() < 2) return terms.empty() ? 0 : terms[0];
    const size_t half = terms.size() / 2;
    return pairwise_sum(terms.first(half)) + pairwise_sum(terms.subspan(half));
}

testing::AssertionResult within(const Values &actual, lw_data_type type,
                                const std::vector<Bounded> &expected) {
    if (actual.size() != expected.size())
        return testing::AssertionFailure() << "the lengths differ";
    const auto rounded = [&](Exact value) { return reference::round_to(type, double(value)); };
    for (size_t k = 0; k < actual.size(); ++k) {
        const Exact value = expected[k].value, error = std::isfinite(value) ? expected[k].error : 0;
        if (std::isnan(value) && std::isnan(actual[k])) continue;
        if (rounded(value - error) <= actual[k] && actual[k] <= rounded(value + error)) continue;
        return testing::AssertionFailure()
               << fmt::format("{} element {} is {}, not within {:.3} of {}",
                              lw_data_type_name(type), k, actual[k], error, value);
    }
    return testing::AssertionSuccess();
}

} // namespace

testing::AssertionResult within(const Tensor &actual, const std::vector<Bounded> &expected) {
    Values values(actual.size());
    for (int64_t index = 0; double &value : values) value = actual.get(index++);
    return within(values, actual.type(), expected);
}

testing::AssertionResult close_to(const Values &actual, const Values &expected) {
    std::vector<Bounded> bounded(expected.size());
    std::ranges::transform(expected, bounded.begin(), [](double value) {
        return Bounded{value, 2e-6 * std::abs(value)};
    });
    return within(actual, LW_F64, bounded);
}

std::vector<Row> rows_of(const Tensor &tensor) {
    const int64_t length = dims_of(tensor.desc()).back();
    std::vector<Row> rows(tensor.size() / length, Row(length));
    for (int64_t index = 0; Row & row : rows)
        for (Exact &element : row) element = tensor.get(index++);
    return rows;
}

Bounded sum_of(const Row &row, lw_data_type type, const std::function<Exact(Exact)> &term) {
    Row terms(row.size());
    std::ranges::transform(row, terms.begin(), term);
    const Exact sum = pairwise_sum(terms);
    for (Exact &each : terms) each = std::abs(each);
    return {sum, sum_tolerance(row.size(), type) * pairwise_sum(terms)};
}

Exact sum_tolerance(size_t count, lw_data_type type) {
    return (std::log2(double(count)) + 8) * (type == LW_F64 ? 0x1p-53 : 0x1p-24);
}

std::vector<Desc> matrices(lw_data_type type, const Dims &row_lengths, int64_t fewest_rows) {
    std::vector<Desc> all;
    for (int64_t length : row_lengths)
        for (const char *tag : {"ab", "ba"})
            all.push_back(dense(type, {std::max(fewest_rows, 5000 / length), length}, tag));
    return scaled_sample(all, Random(first_seed()));
}

void plant_in_every_second_row(Tensor &matrix, double value) {
    const int64_t rows = matrix.desc().dims[0], length = matrix.desc().dims[1];
    // Starting from the last column reaches the tail of a row even if there are few rows.
    for (int64_t row = 0; row < rows; row += 2)
        matrix.set(row * length + (length - 1 + row / 2) % length, value);
}

} // namespace lanewise::test
