#include "cli/command_line.hpp"

#include "cli/batch_file.hpp"
#include "drivers/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <regex>
#include <set>

namespace benchdnn {
namespace {

namespace fs = std::filesystem;

// Already says where the mistake is, so the including files add nothing.
struct LocatedError : UsageError {
    using UsageError::UsageError;
};

class Parser {
public:
    std::vector<Case> cases;

    // `location` is "file:line: ", or empty on the command line.
    void take(const std::string &word, const std::string &location) {
        try {
            word.starts_with('-') ? take_option(word) : take_problem(word);
        } catch (const LocatedError &) {
            throw;
        } catch (const UsageError &error) {
            throw LocatedError(fmt::format("{}{}: {}", location, word, error.what()));
        } catch (const std::regex_error &error) {
            throw LocatedError(fmt::format("{}{}: bad pattern: {}", location, word, error.what()));
        }
    }

private:
    void take_option(const std::string &word) {
        if (!word.starts_with("--")) refuse_option();
        const size_t equals = word.find('=');
        const std::string name = word.substr(2, equals - 2);
        if (equals == std::string::npos) return take_flag(name);

        const std::string value = word.substr(equals + 1);
        if (name == "batch") return take_batch(value);
        if (name == "match") {
            match_ = value;
            return;
        }
        for (const RunOption &option : run_options())
            if (option.name == name)
                return option.set(run_, value.empty() ? option.defaults : value);
        if (!lists_ || !lists_->set(name, value)) refuse_option();
    }

    void take_flag(const std::string &name) {
        const auto named = std::ranges::find(drivers(), name, &Driver::name);
        if (named != drivers().end())
            driver_ = &*named;
        else if (name == "reset")
            match_.reset();
        else
            refuse_option();
        if (driver_) lists_.emplace(driver_->options);
    }

    [[noreturn]] void refuse_option() const {
        std::string choices;
        for (const Driver &driver : drivers()) choices += fmt::format("--{} ", driver.name);
        choices += "--reset --batch= --match=";
        for (const RunOption &option : run_options()) choices += fmt::format(" --{}=", option.name);
        if (driver_)
            for (const Option &option : driver_->options)
                choices += fmt::format(" --{}=", option.name);
        throw UsageError(fmt::format("no such option{}; a value follows =, and the choices are: {}",
                                     driver_ ? "" : " before a driver is named", choices));
    }

    void take_batch(const fs::path &name) {
        const fs::path path = open_files_.empty() ? name : open_files_.back().parent_path() / name;
        std::ifstream file(path);
        if (!file || fs::is_directory(path)) throw UsageError("cannot read " + path.string());
        std::error_code not_comparable; // Such as a pipe, which cannot be read twice anyway.
        for (const fs::path &open : open_files_)
            if (fs::equivalent(open, path, not_comparable))
                throw UsageError("the batch file includes itself");

        open_files_.push_back(path);
        for (const auto &[text, line] : read_tokens(file))
            take(text, fmt::format("{}:{}: ", path.string(), line));
        open_files_.pop_back();
    }

    void take_problem(const std::string &word) {
        if (!driver_)
            throw UsageError("name a driver, such as --eltwise, before the first problem");
        const Shapes shapes = parse_shapes(word);
        std::set<Words> seen;
        for (Settings &settings : lists_->combinations()) {
            Case next{
                .repro = {}, .name = shapes.name, .problem = {}, .skip_reason = {}, .run = run_};
            try {
                next.problem = driver_->make_problem(settings, shapes.dims);
            } catch (const Skip &skip) {
                next.skip_reason = skip.what();
            }
            next.repro = settings.words();
            next.repro.insert(next.repro.begin(), fmt::format("--{}", driver_->name));
            next.repro.push_back(word);
            if (matches(next.repro) && seen.insert(next.repro).second)
                cases.push_back(std::move(next));
        }
    }

    [[nodiscard]] bool matches(const Words &repro) const {
        return !match_ || std::regex_search(fmt::format("{}", fmt::join(repro, " ")), *match_);
    }

    const Driver *driver_ = nullptr;
    std::optional<OptionLists> lists_;
    std::optional<std::regex> match_;
    RunOptions run_;
    std::vector<fs::path> open_files_;
};

} // namespace

std::vector<Case> parse_command_line(const Words &arguments) {
    Parser parser;
    for (const std::string &word : arguments) parser.take(word, "");
    return std::move(parser.cases);
}

} // namespace benchdnn
