// Folds of many terms into one: across vectors, across lanes, and along a row.
//
// All follow one order. Term i goes to chain i mod c, and the chains are then halved: chain k takes
// chain k + c/2, and so on. A row so gives the same bits whether its terms lie in the steps of a
// loop, in the lanes of a few vectors, or in one lane of many.
#pragma once

#include "jit/ir/value.h"

namespace lanewise::jit {

/// An operation that commutes, and a value that changes no other under it.
struct Monoid {
    Value (*combine)(Value, Value);
    double identity;
    /// How a chain takes a term.
    Value (*absorb)(Value chain, Value term) = combine;
};

/// One FMA if the term is a product.
Value add_term(Value chain, Value term);

inline constexpr Monoid addition{[](Value a, Value b) { return a + b; }, -0.0, add_term};

/// `chains` is a power of two.
Value fold(const Monoid &monoid, std::vector<Value> terms, size_t chains);

/// The total of the first `count` lanes, in each of them. The other lanes must hold the identity.
Value fold_lanes(const Monoid &monoid, Value value, int count);

/// A running sum, with the rounding errors that it has made so far.
struct Compensated {
    Value sum;
    Value error;

    /// Knuth's two-sum, which finds the error of the addition exactly.
    Compensated plus(Value term) const;
    /// The total, rounded once. Infinite and NaN sums stand as they are.
    Value total() const;
};

/// The fold of a stage's values along the row, for each lane, in as many chains as its variable has
/// ways. A compensated fold is a sum whose runs meet in a Compensated total, so that no term passes
/// through more roundings than one run has, however long the row.
class RowFold {
public:
    /// Call in a stage's body. `variable` is its own, and `vector` is which
    /// of a step's the term is.
    RowFold(const Monoid &monoid, Value term, int variable, int vector, bool is_compensated);
    /// Call when the stage has ended.
    Value lane_totals() const;

private:
    void clear_chains() const;
    Value fold_chains() const;
    Compensated runs() const;

    Monoid monoid_;
    Builder &builder_;
    int chains_;
    int sum_ = -1;
    int error_ = -1;
};

} // namespace lanewise::jit
