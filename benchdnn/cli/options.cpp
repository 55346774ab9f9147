#include "cli/options.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace benchdnn {

void Settings::add(const Option &option, std::string value) {
    settings_.push_back({&option, std::move(value)});
}

const std::string &Settings::operator[](std::string_view name) const {
    for (const auto &[option, value] : settings_)
        if (option->name == name) return value;
    throw std::logic_error(fmt::format("the driver reads --{}, which it does not have", name));
}

void Settings::ignore(std::string_view name) {
    std::erase_if(settings_, [&](const Setting &setting) { return setting.option->name == name; });
}

Words Settings::words() const {
    Words words;
    for (const auto &[option, value] : settings_)
        if (value != option->defaults) words.push_back(fmt::format("--{}={}", option->name, value));
    return words;
}

OptionLists::OptionLists(const std::vector<Option> &options) {
    for (const Option &option : options) lists_.push_back({&option, split(option.defaults, ',')});
}

bool OptionLists::set(std::string_view name, std::string_view list) {
    const auto found = std::ranges::find(lists_, name, [](auto &l) { return l.option->name; });
    if (found == lists_.end()) return false;

    const Option &option = *found->option;
    found->values.clear();
    for (const std::string &item : split(list, ',')) {
        const Words values =
            split(item.empty() ? std::string(option.defaults) : option.parse(item), ',');
        found->values.insert(found->values.end(), values.begin(), values.end());
    }
    return true;
}

std::vector<Settings> OptionLists::combinations() const {
    std::vector<Settings> product(1);
    for (const auto &[option, values] : lists_) {
        std::vector<Settings> longer;
        for (const Settings &prefix : product)
            for (const std::string &value : values) longer.emplace_back(prefix).add(*option, value);
        product = std::move(longer);
    }
    return product;
}

} // namespace benchdnn
