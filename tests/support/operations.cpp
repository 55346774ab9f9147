#include "support/operations.h"

#include "support/random.h"

namespace lanewise::test {
namespace {

using reference::compute_type;
using reference::Format;
using reference::format_of;

/// Those with a shortcut, those just beside one, and those at which the sign of the result changes.
std::vector<double> exponents(const Format &format) {
    const double last_odd = std::ldexp(1, format.precision) - 1;
    std::vector<double> all{0, nan, 1 + format.ulp(1.0), last_odd / 2, last_odd + 1, 0x1p31};
    for (double size : {1.0, 2.0, 3.0, 4.0, 5.0, 8.0, 17.0, 0.5, 1.5, 2.5, 1.0 / 3, 40.7, 1000.0,
                        1001.0, last_odd, 1e-20, format.largest(), inf})
        all.insert(all.end(), {size, -size});
    return all;
}

} // namespace

std::vector<lw_eltwise_op> listed_operations(int least_parameters) {
    std::vector<lw_eltwise_op> ops;
    for (int number = 0; number < lw_eltwise_op_count(); ++number)
        if (lw_eltwise_op_info(lw_eltwise_op(number))->parameter_count >= least_parameters)
            ops.push_back(lw_eltwise_op(number));
    return ops;
}

Eltwise with_defaults(lw_eltwise_op op) {
    const lw_eltwise_info &info = *lw_eltwise_op_info(op);
    return {op, info.default_alpha, info.default_beta};
}

std::vector<Eltwise> all_operations() {
    std::vector<Eltwise> operations;
    for (lw_eltwise_op op : listed_operations()) {
        operations.push_back(with_defaults(op));
        if (lw_eltwise_op_info(op)->parameter_count > 0) operations.push_back({op, -0.3, 1.7});
    }
    return operations;
}

reference::EltwiseJudge judge_of(const Eltwise &eltwise, lw_data_type type) {
    return {eltwise, {compute_type({type}), type}};
}

Problem Pass::problem(const Desc &x, const Desc &rest) const {
    if (direction == Direction::forward) return {eltwise, {x, rest}};
    return {eltwise, {x, rest, rest}, direction == Direction::backward_from_dst};
}

lw_status Pass::expected_status(lw_data_type type) const {
    if (!judge_of(with_defaults(eltwise.op), type).accepts(direction)) return LW_UNSUPPORTED;
    if (!judge_of(eltwise, type).accepts(direction)) return LW_INVALID_ARGUMENT;

    return LW_SUCCESS;
}

std::vector<Pass> passes_of(const Eltwise &eltwise, lw_data_type type) {
    std::vector<Pass> passes;
    for (Direction direction : all_directions)
        if (const Pass pass{eltwise, direction}; pass.expected_status(type) == LW_SUCCESS)
            passes.push_back(pass);
    return passes;
}

std::vector<Eltwise> with_awkward_parameters(lw_eltwise_op op, lw_data_type type) {
    const lw_eltwise_info &info = *lw_eltwise_op_info(op);
    const Format format = format_of(compute_type({type}));
    const double huge = std::ldexp(1.3, format.max_exponent * 3 / 4), tiny = 1 / huge;

    std::vector<Eltwise> all;
    if (info.parameter_count == 0) return all;
    for (double alpha : {0.0, -1.0, -0.3, 1.7, 300.0, tiny, -tiny, huge, -huge,
                         3 * format.smallest(), format.largest(), inf, nan})
        all.push_back({op, alpha, info.default_beta});
    if (info.parameter_count == 1) return all;

    for (double beta : {0.0, -0.3, 1.0, 1.7, tiny, huge, inf, nan}) all.push_back({op, -0.3, beta});
    all.insert(all.end(), {{op, 0, 0}, {op, -inf, inf}, {op, tiny, 2.5}, {op, huge, -7}});
    if (op == LW_ELTWISE_POW)
        for (double exponent : exponents(format)) all.push_back({op, 1, exponent});
    return all;
}

std::vector<Binary> binary_operations() {
    std::vector<Binary> all(lw_binary_op_count());
    for (int op = 0; Binary & binary : all) binary.op = lw_binary_op(op++);
    return all;
}

} // namespace lanewise::test
