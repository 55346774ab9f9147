#include "drivers/eltwise_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace benchdnn {
namespace {

constexpr std::string_view onednn_algorithms =
    "abs clip clip_v2 clip_v2_dst elu elu_dst exp exp_dst gelu_erf gelu_tanh hardsigmoid hardswish "
    "linear log logistic logistic_dst mish pow relu relu_dst round soft_relu sqrt sqrt_dst square "
    "swish tanh tanh_dst";

struct Synonym {
    std::string_view onednn;
    std::string_view lanewise;
};
constexpr auto synonyms = std::to_array<Synonym>({
    {"clip_v2", "clip"},
    {"logistic", "sigmoid"},
    {"relu", "leaky_relu"},
    {"soft_relu", "softplus"},
});

constexpr std::string_view dst_suffix = "_dst";
constexpr std::string_view onednn_prefix = "eltwise_";
constexpr std::string_view onednn_dst_suffix = "_use_dst_for_bwd";

const lw_eltwise_info &info_of(int op) { return *lw_eltwise_op_info(lw_eltwise_op(op)); }

Words all_names() {
    Words names = split(onednn_algorithms, ' ');
    names.insert(names.end(), {"all", "all_dst"});
    for (int op = 0; op < lw_eltwise_op_count(); ++op) {
        const std::string &name = names.emplace_back(info_of(op).name);
        if (info_of(op).has_backward_from_dst) names.push_back(name + std::string(dst_suffix));
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

std::string parse_name(std::string name) {
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    if (name.starts_with(onednn_prefix)) name.erase(0, onednn_prefix.size());
    if (name.ends_with(onednn_dst_suffix))
        name.replace(name.size() - onednn_dst_suffix.size(), onednn_dst_suffix.size(), dst_suffix);
    const Words names = all_names();
    return names[parse_choice(name, names)];
}

std::string every_algorithm(bool from_dst) {
    Words algorithms;
    for (int op = 0; op < lw_eltwise_op_count(); ++op) {
        const lw_eltwise_info &info = info_of(op);
        if (from_dst && !info.has_backward_from_dst) continue;
        std::string &text = algorithms.emplace_back(info.name);
        if (from_dst) text += dst_suffix;
        if (op == LW_ELTWISE_RELU) text += ":0";
        if (info.parameter_count > 0) text += fmt::format(":{}", info.default_alpha);
        if (info.parameter_count > 1) text += fmt::format(":{}", info.default_beta);
    }
    return fmt::format("{}", fmt::join(algorithms, ","));
}

} // namespace

std::string parse_algorithm(const std::string &text) {
    const Words parts = split(text, ':');
    std::string algorithm = parse_name(parts.at(0));
    const bool is_all = algorithm == "all" || algorithm == "all_dst";
    if (parts.size() > (is_all ? 1 : 3))
        throw UsageError(fmt::format("'{}' has too many parameters", text));
    if (is_all) return every_algorithm(uses_dst(algorithm));
    for (size_t i = 1; i < parts.size(); ++i) algorithm += fmt::format(":{}", parse_real(parts[i]));
    return algorithm;
}

bool uses_dst(std::string_view name) { return name.ends_with(dst_suffix); }

std::optional<lw_eltwise_op> find_operation(std::string_view name, double alpha) {
    if (uses_dst(name)) name.remove_suffix(dst_suffix.size());
    if (name == "relu" && alpha == 0) return LW_ELTWISE_RELU;
    for (const Synonym &synonym : synonyms)
        if (synonym.onednn == name) name = synonym.lanewise;
    for (int op = 0; op < lw_eltwise_op_count(); ++op)
        if (info_of(op).name == name) return lw_eltwise_op(op);
    return std::nullopt;
}

std::string onednn_algorithm(lw_eltwise_op op, bool from_dst) {
    std::string_view name = info_of(op).name;
    for (const Synonym &synonym : synonyms)
        if (synonym.lanewise == name) name = synonym.onednn;
    return fmt::format("{}{}{}", onednn_prefix, name, from_dst ? onednn_dst_suffix : "");
}

} // namespace benchdnn
