#include "drivers/driver.hpp"

#include "drivers/binary.hpp"
#include "drivers/concat.hpp"
#include "drivers/eltwise.hpp"
#include "drivers/lnorm.hpp"
#include "drivers/prelu.hpp"
#include "drivers/reduction.hpp"
#include "drivers/reorder.hpp"
#include "drivers/softmax.hpp"
#include "drivers/sum.hpp"

namespace benchdnn {

const std::vector<Driver> &drivers() {
    static const std::vector<Driver> all = {eltwise_driver(),   prelu_driver(),   binary_driver(),
                                            reorder_driver(),   softmax_driver(), lnorm_driver(),
                                            reduction_driver(), concat_driver(),  sum_driver()};
    return all;
}

} // namespace benchdnn
