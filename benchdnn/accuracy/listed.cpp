#include "accuracy/listed.hpp"

#include "accuracy/examiner.hpp"
#include "accuracy/parallel.hpp"

namespace benchdnn {
namespace {

Tally judge_block(const Subject &subject, std::span<const double> inputs) {
    const int count = static_cast<int>(inputs.size());
    Block x(subject.type());
    Block dy(subject.type());
    Block results(subject.type());
    for (int i = 0; i < count; ++i) {
        x.set(i, inputs[i]);
        dy.set(i, subject.backward() && i % 3 == 0 ? -1 : 1);
    }
    subject.execute(x.data(), dy.data(), results.data());

    // Rounding to 16 bits hides which derivative is the least accurate.
    const bool search_each = lanewise::reference::format_of(subject.type()).bytes == 2;
    Examiner examiner(subject);
    for (int i = 0; i < count; ++i) {
        examiner.examine({x.get(i), dy.get(i), results.get(i)});
        if (search_each || i == count - 1) examiner.try_hardest_dy();
    }
    return {count, examiner.worst()};
}

} // namespace

Tally judge_listed(const Subject &subject, std::span<const double> inputs) {
    return sum_in_parallel((inputs.size() + block_size - 1) / block_size, [&](size_t block) {
        const std::span rest = inputs.subspan(block * block_size);
        return judge_block(subject, rest.first(std::min<size_t>(rest.size(), block_size)));
    });
}

} // namespace benchdnn
