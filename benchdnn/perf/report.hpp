#pragma once

#include "perf/performance.hpp"

namespace benchdnn {

// Gathers measurements into tables: one for each run of cases that were measured in the same way.
class Report {
public:
    struct Row {
        const Case *test;
        Measurement measured;
        std::optional<double> scaling; // Lanewise's speed over that at the first thread count.
    };

    // `test` must outlive the report.
    void add(const Case &test, const std::vector<Measurement> &measurements);

    // Both are empty if nothing was timed.
    [[nodiscard]] std::string tables() const;
    [[nodiscard]] std::string total() const;

private:
    struct Table {
        std::string title;
        std::vector<Row> rows;
    };
    std::vector<Table> tables_;
};

} // namespace benchdnn
