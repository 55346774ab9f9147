#include "support/primitive.h"

#include <fmt/format.h>
#include <stdexcept>

namespace lanewise::test {
namespace {

void require(lw_status status, const Problem *problem = nullptr) {
    if (status == LW_SUCCESS) return;
    throw std::runtime_error(fmt::format("status {}: {}\n{}", int(status), lw_last_error(),
                                         problem ? to_string(*problem) : ""));
}

std::string describe(const Desc &desc) {
    std::string text =
        fmt::format("{} [{}]", lw_data_type_name(desc.type), fmt::join(dims_of(desc), ","));
    if (desc.rank != 1 || desc.strides[0] != 1)
        text +=
            fmt::format(" strides [{}]", fmt::join(desc.strides, desc.strides + desc.rank, ","));
    if (desc.offset != 0) text += fmt::format(" offset {}", desc.offset);
    for (int k = 0; k < desc.block_count; ++k)
        text += fmt::format(" {}{}", desc.block_sizes[k], char('a' + desc.block_axes[k]));
    return text;
}

} // namespace

Dims dims_of(const Desc &desc) { return {desc.dims, desc.dims + desc.rank}; }

Desc dense(lw_data_type type, const Dims &dims, const char *tag) {
    Desc desc;
    require(lw_tensor_desc_init(&desc, type, int(dims.size()), dims.data(), tag));
    return desc;
}

Desc strided(lw_data_type type, const Dims &dims, const Dims &strides) {
    Desc desc;
    require(
        lw_tensor_desc_init_strided(&desc, type, int(dims.size()), dims.data(), strides.data()));
    return desc;
}

size_t Problem::input_count() const {
    const size_t slots = tensors.size();
    // The backward passes of PReLU and binary have five tensors, and two outputs.
    return of_family<size_t>([&](const auto &family) { return family.input_count(slots); })
        .value_or(slots == 5 ? 3 : slots - 1);
}

lw_status Problem::create(lw_primitive_desc **pd, const lw_attr *attr) const {
    const std::vector<const Desc *> descs = addresses_of(tensors);
    const auto create_family = [&](const auto &family) { return family.create(pd, descs, attr); };
    if (const auto status = of_family<lw_status>(create_family)) return *status;

    const auto at = [&](size_t slot) { return descs[slot]; };
    if (const auto *eltwise = std::get_if<Eltwise>(&operation)) {
        const auto [op, alpha, beta] = *eltwise;
        if (tensors.size() == 2)
            return lw_eltwise_forward_desc_create(pd, op, alpha, beta, at(0), at(1), attr);
        const auto backward =
            from_dst ? lw_eltwise_backward_from_dst_desc_create : lw_eltwise_backward_desc_create;
        return backward(pd, op, alpha, beta, at(0), at(1), at(2), attr);
    }
    if (const auto *binary = std::get_if<Binary>(&operation))
        return tensors.size() == 3
                   ? lw_binary_forward_desc_create(pd, binary->op, at(0), at(1), at(2), attr)
                   : lw_binary_backward_desc_create(pd, binary->op, at(0), at(1), at(2), at(3),
                                                    at(4), attr);
    if (std::holds_alternative<Reorder>(operation))
        return lw_reorder_desc_create(pd, at(0), at(1), attr);
    const auto [mode, axis] = std::get<Prelu>(operation);
    return tensors.size() == 3
               ? lw_prelu_forward_desc_create(pd, mode, axis, at(0), at(1), at(2), attr)
               : lw_prelu_backward_desc_create(pd, mode, axis, at(0), at(1), at(2), at(3), at(4),
                                               attr);
}

std::string to_string(const Problem &problem) {
    const auto name_family = [](const auto &family) {
        return family.name() + (family.backward ? " backward" : "");
    };
    std::string text;
    if (const auto name = problem.of_family<std::string>(name_family)) {
        text = *name;
    } else if (const auto *eltwise = std::get_if<Eltwise>(&problem.operation)) {
        const lw_eltwise_info &info = *lw_eltwise_op_info(eltwise->op);
        text = info.name;
        if (info.parameter_count > 0) text += fmt::format(" alpha {}", eltwise->alpha);
        if (info.parameter_count > 1) text += fmt::format(" beta {}", eltwise->beta);
        text += problem.tensors.size() == 2 ? " forward" : " backward";
        if (problem.from_dst) text += " from dst";
    } else if (const auto *binary = std::get_if<Binary>(&problem.operation)) {
        text = fmt::format("binary {}", lw_binary_op_info(binary->op)->name);
    } else if (std::holds_alternative<Reorder>(problem.operation)) {
        text = "reorder";
    } else {
        const auto [mode, axis] = std::get<Prelu>(problem.operation);
        constexpr std::array modes{"all", "channel", "element", "broadcast"};
        text = fmt::format("prelu {} axis {}", modes.at(mode), axis);
    }
    for (size_t slot = 0; const std::optional<Desc> &desc : problem.tensors)
        text += fmt::format("; {} {}", slot++ < problem.input_count() ? "in" : "out",
                            desc ? describe(*desc) : "NULL");
    return text;
}

Primitive::Primitive(const Problem &problem) : input_count_(int(problem.input_count())) {
    lw_primitive_desc *pd = nullptr;
    require(problem.create(&pd), &problem);
    impl_ = lw_primitive_desc_impl(pd);
    lw_primitive *primitive = nullptr;
    const lw_status status = lw_primitive_create(&primitive, pd);
    lw_primitive_desc_destroy(pd);
    require(status, &problem);
    handle_.reset(primitive, lw_primitive_destroy);
}

lw_status Primitive::try_execute(const Pointers &pointers, const lw_exec_options *options) const {
    return lw_primitive_execute(get(), pointers.data(), input_count_, &pointers[input_count_],
                                int(pointers.size()) - input_count_, options);
}

void Primitive::execute(const Pointers &pointers, int max_threads) const {
    lw_exec_options options = LW_EXEC_OPTIONS_INIT;
    options.max_threads = max_threads;
    require(try_execute(pointers, max_threads > 0 ? &options : nullptr));
}

} // namespace lanewise::test
