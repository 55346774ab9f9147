// For results that a test works out itself, and so stand even if the reference has a mistake.
#pragma once

#include "support/trial.h"

#include <span>

namespace lanewise::test {

using Exact = long double;
using Row = std::vector<Exact>;

/// A result before it is rounded to the output's type, and how far off it may be.
struct Bounded {
    Exact value;
    Exact error = 0;
};

/// Whether each element is the rounding of a number within its bound. Zeros have no sign here.
testing::AssertionResult within(const Tensor &actual, const std::vector<Bounded> &expected);

/// For results that are written out to seven digits.
testing::AssertionResult close_to(const Values &actual, const Values &expected);

/// The elements in row-major order, cut along the last axis.
std::vector<Row> rows_of(const Tensor &tensor);

/// The sum of the terms that the elements give, with the bound of a sum whose result has this type.
Bounded sum_of(const Row &row, lw_data_type type,
               const std::function<Exact(Exact)> &term = std::identity());

/// (log2(count) + 8) u, in the compute type that goes with this one.
Exact sum_tolerance(size_t count, lw_data_type type);

/// Matrices of these row lengths, with contiguous rows and with contiguous columns. They have the
/// thousands of elements from which kernels for short extents are picked.
std::vector<Desc> matrices(lw_data_type type, const Dims &row_lengths, int64_t fewest_rows = 3);

/// Puts the value once in every second row of a matrix, each time one column further on.
void plant_in_every_second_row(Tensor &matrix, double value);

} // namespace lanewise::test
