#include "reference/findings.hpp"

#include <fmt/format.h>

namespace lanewise::reference {

void Findings::record(const Verdict &verdict, std::string_view name, const Tensor &output,
                      int64_t index, std::initializer_list<Input> inputs) {
    Verdict strict = verdict;
    if (output.type() == LW_BOOL && output.bits(index) > 1) strict.ok = false;
    tally(strict, name, output, index, inputs);
}

void Findings::record_copy(std::string_view name, const Tensor &output, int64_t index,
                           const Tensor &src, int64_t src_index) {
    const double x = src.get(src_index);
    Verdict verdict = judge_exact(x, output.get(index), {LW_F64, output.type()});
    if (src.type() != output.type()) return record(verdict, name, output, index, {{"src", x}});
    verdict.ok = src.bits(src_index) == output.bits(index);
    tally(verdict, name, output, index, {{"src", x}});
}

void Findings::record_sums(std::span<const Sum> sums, std::string_view name, const Tensor &output,
                           lw_data_type compute) {
    for (int64_t i = 0; i < std::ssize(sums); ++i)
        record(sums[i].total(compute), compute, name, output, i);
    check_surroundings(name, output);
}

void Findings::tally(const Verdict &verdict, std::string_view name, const Tensor &output,
                     int64_t index, std::initializer_list<Input> inputs) {
    ++total;
    if (!verdict.excused) worst_ulp = std::max(worst_ulp, verdict.ulp_error);
    if (verdict.ok) return;
    if (errors++ > 0 && !(verdict.ulp_error > worst_mismatch_ulp)) return;

    const Coordinates at = coordinates_of(output.desc(), index);
    const int digits = output.type() == LW_F64 ? 17 : 9;
    worst_mismatch_ulp = verdict.ulp_error;
    worst_mismatch =
        fmt::format("{}[{}] (index {}): got {:.{}g}, expected {:.{}g}, {:.3g} ULP off", name,
                    fmt::join(at.begin(), at.begin() + output.desc().rank, ","), index,
                    output.get(index), digits, verdict.expected, digits, verdict.ulp_error);
    for (const Input &input : inputs)
        worst_mismatch += fmt::format("; {0} = {1:.{2}g} ({1:a})", input.name, input.value, digits);
    if (errors == 1) first_mismatch = worst_mismatch;
}

void Findings::check_surroundings(std::string_view name, const Tensor &output) {
    for (const int64_t offset : padding_offsets(output.desc())) {
        const double value = output.at_offset(offset);
        if ((value != 0 || std::signbit(value)) && errors++ == 0)
            first_mismatch = fmt::format("{}: the padding at offset {} is {}", name, offset, value);
    }
    if (!output.margins_intact() && errors++ == 0)
        first_mismatch = fmt::format("{}: bytes outside the tensor were written", name);
}

Findings &Findings::operator+=(const Findings &later) {
    if (errors == 0) first_mismatch = later.first_mismatch;
    if (later.worst_mismatch_ulp > worst_mismatch_ulp) {
        worst_mismatch = later.worst_mismatch;
        worst_mismatch_ulp = later.worst_mismatch_ulp;
    }
    total += later.total;
    errors += later.errors;
    worst_ulp = std::max(worst_ulp, later.worst_ulp);
    return *this;
}

} // namespace lanewise::reference
