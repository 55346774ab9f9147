// Arithmetic on the nodes of a graph, so that a primitive reads like its definition.
#pragma once

#include "expr/graph.h"

namespace lanewise::expr {

struct Term {
    Graph *graph = nullptr;
    NodeId id = no_node;

    explicit operator bool() const { return id != no_node; }
    Term constant(float number) const { return {graph, graph->constant(number)}; }
};

inline Term apply(ops::OpId op, Term x, Term alpha = {}, Term beta = {}) {
    return {x.graph, x.graph->apply(op, {x.id, alpha.id, beta.id})};
}

inline Term reduce(Combine combine, Term x) { return {x.graph, x.graph->reduce(combine, x.id)}; }
inline Term sum(Term x) { return reduce(Combine::sum, x); }

inline Term operator+(Term a, Term b) { return apply(LW_BINARY_ADD, a, b); }
inline Term operator-(Term a, Term b) { return apply(LW_BINARY_SUB, a, b); }
inline Term operator*(Term a, Term b) { return apply(LW_BINARY_MUL, a, b); }
inline Term operator/(Term a, Term b) { return apply(LW_BINARY_DIV, a, b); }
inline Term operator-(Term a) { return apply(LW_ELTWISE_NEG, a); }
inline Term fma(Term a, Term b, Term c) { return apply(ops::Part::fma, a, b, c); }

/// x, but `to` where it is `from`.
inline Term replace(Term x, float from, float to) {
    const Term is_hit = apply(LW_BINARY_EQ, x, x.constant(from));
    return apply(ops::Part::select, is_hit, x.constant(to), x);
}

} // namespace lanewise::expr
