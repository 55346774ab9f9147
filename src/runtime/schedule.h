#pragma once

#include "expr/graph.h"
#include "plan/plan.h"

#include <forward_list>

namespace lanewise::runtime {

/// One walk over a shape. Input and output k of the graph are those of the problem.
struct Pass {
    Pass(std::span<const int64_t> shape, DataType compute_type) {
        problem.shape = shape;
        problem.work.formula = KernelSpec::Formula::primitive;
        problem.work.compute_type = compute_type;
    }
    /// It keeps the bits where the types are the same.
    static Pass copy(std::span<const int64_t> shape, const plan::Tensor &from,
                     const plan::Tensor &to);

    plan::Problem problem;
    expr::Graph graph;
    bool is_shortcut = false; ///< It does what all later passes do, if it can be planned.
};

/// The passes of a primitive, in order, and the tensors that they hand to each other.
class Schedule {
public:
    /// Scratch with the shape of `like`, but 1 on the `flat_axes`. Its axes lie in the same order.
    plan::Tensor temporary(const TensorDesc &like, DataType type, unsigned flat_axes = 0);

    /// Copies between `whole`, which has a window axis, and the parts that tile it in order.
    void add_parts(plan::Tensor whole, std::span<const plan::Tensor> parts, bool is_split);

    /// Call once.
    plan::Plan make_plan(int vector_bytes);
    const expr::Graph &graph_of(const plan::Phase &phase) const { return passes[phase.pass].graph; }

    std::vector<Pass> passes;

private:
    bool add_to_plan(size_t pass, int vector_bytes);

    std::forward_list<TensorDesc> temporaries_;
    plan::Plan plan_;
};

/// The same work in passes that need no whole rows: one for each reduction, those that finish what
/// is computed once a row, and one for the outputs. They take any layout, and share a long row
/// among threads.
std::vector<Pass> split_at_reductions(const Pass &whole, Schedule &schedule);

} // namespace lanewise::runtime
