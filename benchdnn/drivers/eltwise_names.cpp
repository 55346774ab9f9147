#include "drivers/eltwise_names.hpp"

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

std::string_view name_of(int op) { return lw_eltwise_op_info(lw_eltwise_op(op))->name; }

Words all_algorithms() {
    Words names = split(onednn_algorithms, ' ');
    for (int op = 0; op < lw_eltwise_op_count(); ++op)
        if (std::ranges::count(names, name_of(op)) == 0) names.emplace_back(name_of(op));
    std::ranges::sort(names);
    return names;
}

} // namespace

std::string parse_algorithm(const std::string &text) {
    constexpr std::string_view prefix = "eltwise_";
    constexpr std::string_view long_suffix = "_use_dst_for_bwd";
    std::string name = text;
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
    if (name.ends_with(long_suffix))
        name.replace(name.size() - long_suffix.size(), long_suffix.size(), dst_suffix);
    const Words names = all_algorithms();
    return names[parse_choice(name, names)];
}

bool uses_dst(std::string_view algorithm) { return algorithm.ends_with(dst_suffix); }

std::optional<lw_eltwise_op> find_operation(std::string_view algorithm, double alpha) {
    if (uses_dst(algorithm)) algorithm.remove_suffix(dst_suffix.size());
    if (algorithm == "relu" && alpha == 0) return LW_ELTWISE_RELU;
    for (const Synonym &synonym : synonyms)
        if (synonym.onednn == algorithm) algorithm = synonym.lanewise;
    for (int op = 0; op < lw_eltwise_op_count(); ++op)
        if (name_of(op) == algorithm) return lw_eltwise_op(op);
    return std::nullopt;
}

std::string_view onednn_algorithm(lw_eltwise_op op) {
    for (const Synonym &synonym : synonyms)
        if (synonym.lanewise == name_of(op)) return synonym.onednn;
    return name_of(op);
}

} // namespace benchdnn
