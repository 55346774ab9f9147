#include "primitives/broadcast.h"

#include "core/error.h"

#include <fmt/ranges.h>

namespace lanewise::primitives {

void require_broadcast(const Definition &definition, size_t result_slot) {
    const std::span operands = std::span(definition.slots).first(result_slot);
    const auto listed = [&] {
        std::vector<std::string> items;
        for (const Argument &operand : operands)
            items.push_back(fmt::format("{} {}", *operand.name, shape(*operand.desc)));
        return fmt::to_string(fmt::join(items, " and "));
    };
    std::array<int64_t, max_rank> sizes;
    sizes.fill(1);
    int rank = 0;
    for (const Argument &operand : operands) {
        rank = std::max(rank, operand.desc->rank);
        int64_t *common = sizes.end() - operand.desc->rank;
        for (int64_t size : shape(*operand.desc)) {
            if (size != *common && size != 1 && *common != 1)
                invalid("the dims are {}, but each size, counted from the last, must be equal or 1",
                        listed());
            if (size != 1) *common = size;
            ++common;
        }
    }
    const std::span<const int64_t> common = std::span(sizes).last(rank);
    if (!std::ranges::equal(definition.dims(result_slot), common))
        invalid("{} has dims {}, but {} broadcast to {}", *definition.slots[result_slot].name,
                definition.dims(result_slot), listed(), common);
}

void add_gradients(Definition &definition, size_t dy_slot, ops::OpId op, int first_argument,
                   const ReadArguments &read_arguments) {
    const auto desc = [&](int by) { return definition.slots[dy_slot + 1 + by].desc; };
    if (!desc(0) && !desc(1)) invalid("diff_src0 and diff_src1 are both NULL");
    const auto is_sum = [&](int by) {
        return desc(by) && element_count(*desc(by)) != product(definition.dims(dy_slot));
    };

    const auto add_pass = [&](std::array<bool, 2> is_wanted) {
        definition.begin_pass(definition.dims(dy_slot));
        // With only a sum to write, the first input sets the order of the loops.
        const Term dy = definition.read(dy_slot);
        const expr::Arguments arguments = read_arguments(is_wanted);
        for (int by : {int(is_sum(0)), int(!is_sum(0))}) {
            if (!is_wanted[by]) continue;
            const Term term{dy.graph,
                            dy.graph->gradient(op, arguments, first_argument + by, dy.id)};
            const plan::Tensor gradient = aligned(definition, dy_slot + 1 + by, dy_slot);
            is_sum(by) ? definition.write_sum(gradient, term) : definition.write(gradient, term);
        }
    };
    if (!is_sum(0) || !is_sum(1)) return add_pass({desc(0) != nullptr, desc(1) != nullptr});
    add_pass({false, true});
    add_pass({true, false});
}

} // namespace lanewise::primitives
