// A driver's options: sticky, and each a list, so that one problem makes many cases.
#pragma once

#include "cli/text.hpp"

#include <functional>

namespace benchdnn {

struct Option {
    std::string_view name;
    std::string_view defaults; // A comma list.
    std::string_view help;
    // Returns one list item in its usual spelling, or the list that it stands for; or throws
    // UsageError.
    std::function<std::string(const std::string &)> parse;
};

// One value for each option.
class Settings {
public:
    void add(const Option &option, std::string value);
    [[nodiscard]] const std::string &operator[](std::string_view name) const;
    // Leaves out an option that has no effect, so that cases which differ only there are one.
    void ignore(std::string_view name);
    // The command-line words that give these settings.
    [[nodiscard]] Words words() const;

private:
    struct Setting {
        const Option *option;
        std::string value;
    };
    std::vector<Setting> settings_;
};

class OptionLists {
public:
    // Starts from the defaults. `options` must outlive this object and its settings.
    explicit OptionLists(const std::vector<Option> &options);

    // An empty item stands for the defaults. Returns false if there is no such option.
    bool set(std::string_view name, std::string_view list);
    // The Cartesian product, with the last option changing fastest.
    [[nodiscard]] std::vector<Settings> combinations() const;

private:
    struct List {
        const Option *option;
        Words values;
    };
    std::vector<List> lists_;
};

} // namespace benchdnn
