#include "drivers/driver.hpp"

#include "drivers/binary.hpp"
#include "drivers/eltwise.hpp"
#include "drivers/prelu.hpp"
#include "drivers/reorder.hpp"

namespace benchdnn {

const std::vector<Driver> &drivers() {
    static const std::vector<Driver> all = {eltwise_driver(), prelu_driver(), binary_driver(),
                                            reorder_driver()};
    return all;
}

} // namespace benchdnn
