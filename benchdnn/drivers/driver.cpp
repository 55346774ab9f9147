#include "drivers/driver.hpp"

#include "drivers/eltwise.hpp"
#include "drivers/prelu.hpp"

namespace benchdnn {

const std::vector<Driver> &drivers() {
    static const std::vector<Driver> all = {eltwise_driver(), prelu_driver()};
    return all;
}

} // namespace benchdnn
